struct group { long rank; long size; };
struct fixed_group { struct group group; char padding[64 - sizeof(struct group)]; };
extern struct fixed_group world;
