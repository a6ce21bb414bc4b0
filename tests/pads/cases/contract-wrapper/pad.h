struct item {
    int id;
};
struct slot {
    struct item item;
    char padding[PAD - sizeof(struct item)];
};
struct plain {
    struct item item;
    char padding[60];
};
