struct state { char v[SAVED]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; } z;
