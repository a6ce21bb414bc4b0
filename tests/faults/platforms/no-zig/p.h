struct state { long count; char kind : 3; int mode : 5; };
struct wrapper { struct state state; char pad[12 - sizeof(struct state)]; };
