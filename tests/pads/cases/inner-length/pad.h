struct item {
    long a[COUNT];
};
struct rows {
    struct item items[2];
    char rest[2][64 - sizeof(struct item)];
};
typedef char rest_t[64 - sizeof(struct item)];
struct named {
    struct item items[3];
    rest_t rest[3];
};
