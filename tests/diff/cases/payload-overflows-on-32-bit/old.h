struct group { char name[32];
};
struct fixed_group { struct group group; char padding[8 * sizeof(void *) - sizeof(struct group)]; };
extern struct fixed_group world;
