struct item {
    void *links[6];
};
struct slot {
    struct item item;
    char padding[32 - sizeof(struct item)];
};
struct other {
    int id;
};
struct other_slot {
    struct other other;
    char padding[32 - sizeof(struct other)];
};
