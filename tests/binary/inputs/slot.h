#ifndef PAD
#define PAD 64
#endif

struct item {
    long id;
#ifdef EXTRA
    long extra;
#endif
    char name[16];
};

struct slot {
    struct item item;
    char padding[PAD - sizeof(struct item)];
};

extern struct slot first, second;
