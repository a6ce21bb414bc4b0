struct item {
    char bytes[SIZEOF_LONG == 8 ? 16 : 40];
};
struct slot {
    struct item item;
    char padding[32 - sizeof(struct item)];
};
