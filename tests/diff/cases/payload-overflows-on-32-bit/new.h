struct group { char name[32];
#if __SIZEOF_POINTER__ == 4
    char more[8];
#endif
};
struct fixed_group { struct group group; char padding[8 * sizeof(void *) - sizeof(struct group)]; };
extern struct fixed_group world;
