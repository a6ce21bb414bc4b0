struct item {
    char bytes[BYTES];
};
struct slot {
    struct item item;
    char padding[100 - sizeof(struct item)];
};
