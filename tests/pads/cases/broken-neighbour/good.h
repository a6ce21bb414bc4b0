struct item {
    char bytes[BYTES];
};
struct slot {
    struct item item;
    char padding[32 - sizeof(struct item)];
};
