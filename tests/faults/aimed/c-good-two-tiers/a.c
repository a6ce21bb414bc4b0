struct state { char name[100]; };
struct handle { struct state s; char pad[sizeof(struct state) > 64 ? 128 - sizeof(struct state) : 64 - sizeof(struct state)]; };
_Static_assert(sizeof(struct handle) == 128, "");
