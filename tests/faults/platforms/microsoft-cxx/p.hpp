struct state { long count; };
struct wrapper { struct state state; char pad[4 - sizeof(struct state)]; };
