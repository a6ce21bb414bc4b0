struct state { char v[N]; };
struct w { struct state s; char pad[64 - sizeof(struct state)]; };
