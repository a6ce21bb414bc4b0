struct group { int rank; };
struct fixed_group { struct group group; char padding[128 - sizeof(struct group)]; };
extern struct fixed_group world;
