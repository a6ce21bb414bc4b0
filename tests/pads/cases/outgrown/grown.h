struct item {
    long id[2];
};
struct between {
    struct item item;
    long added[8];
    char pad[64 - sizeof(struct item)];
};
struct before {
    char added;
    struct item item;
    char pad[64 - sizeof(struct item)];
};
struct one_bit {
    struct item item;
    unsigned added : 1;
    char pad[64 - sizeof(struct item)];
};
struct named_like_padding {
    struct item item;
    long reserved[2];
    long added[4];
    char pad[64 - sizeof(struct item)];
};
