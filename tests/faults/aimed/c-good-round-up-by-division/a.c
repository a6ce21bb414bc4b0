struct state { char name[100]; };
struct a { struct state s; char pad[64 - (sizeof(struct state) - sizeof(struct state) / 64 * 64)]; };
struct b { struct state s; char pad[-sizeof(struct state) & 63]; };
_Static_assert(sizeof(struct a) == 128 && sizeof(struct b) == 128, "");
