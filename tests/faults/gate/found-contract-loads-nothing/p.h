struct state { int count; };
struct wrapper { struct state state; char pad[8 - sizeof(struct state)]; };
