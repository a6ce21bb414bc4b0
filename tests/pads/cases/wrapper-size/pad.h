struct item {
    long id;
};
struct slot {
    struct item item;
    char padding[36 - sizeof(struct item)];
};
