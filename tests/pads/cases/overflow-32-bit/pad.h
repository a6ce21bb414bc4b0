struct item {
    void *next;
    char name[36];
};
struct slot {
    struct item item;
    char padding[sizeof(void *) * 8 - sizeof(struct item)];
};
