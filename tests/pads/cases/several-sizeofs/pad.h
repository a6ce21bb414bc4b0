struct head {
    long a;
};
struct body {
    long b[COUNT];
};
struct chained {
    struct head head;
    struct body body;
    char padding[64 - sizeof(struct head) - sizeof(struct body)];
};
struct summed {
    struct head head;
    struct body body;
    char padding[64 - (sizeof(struct head) + sizeof(struct body))];
};
