struct item {
    long id[2];
};
struct small {
    int id;
};
struct subtracted {
    struct item item;
    long added;
    char pad[64 - sizeof(struct item) - sizeof(long)];
};
struct in_a_hole {
    struct small small;
    int added;
    long pad[(64 - sizeof(struct small)) / sizeof(long)];
};
struct two_lines {
    struct item first;
    char gap[64 - sizeof(struct item)];
    struct item second;
    char rest[64 - sizeof(struct item)];
};
struct after_a_plain_pad {
    long head;
    char head_pad[56];
    struct item item;
    char pad[64 - sizeof(struct item)];
};
struct aligned {
    char tag;
    struct item item;
    char pad[64 - sizeof(char) - sizeof(struct item)];
};
