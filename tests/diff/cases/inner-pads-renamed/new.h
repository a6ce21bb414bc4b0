struct group { int rank; };
struct fixed_groups {
    struct group local;
    char pad_local[64 - sizeof(struct group)];
    struct group remote;
    char pad_far[32 - sizeof(struct group)];
    int flags;
};
extern struct fixed_groups world;
