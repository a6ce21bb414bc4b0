struct item {
    long a[COUNT];
};
struct slot {
    struct item item;
    int words[(64 - sizeof(struct item)) / sizeof(int)];
};
