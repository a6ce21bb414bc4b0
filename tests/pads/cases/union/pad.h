struct state {
    long a[5];
};
typedef union {
    struct state state;
    char __size[32];
    long __align;
} sized_t;
union reserving {
    struct state state;
    int reserved[16];
};
union only_storage {
    char __size[32];
    long __align;
};
union two_views {
    struct state state;
    char bytes[8];
};
