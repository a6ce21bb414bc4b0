struct state { char v[SAVED]; };
struct w { struct state s; char pad[64 - sizeof(struct state)]; };
