struct group { int rank; };
struct fixed_groups {
    struct group local;
    char padding1[64 - sizeof(struct group)];
    struct group remote;
    char padding2[32 - sizeof(struct group)];
    int flags;
};
extern struct fixed_groups world;
