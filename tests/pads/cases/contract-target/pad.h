struct item {
    long id;
    void *next;
};
struct slot {
    struct item item;
    char padding[64 - sizeof(struct item)];
};
