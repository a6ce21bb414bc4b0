struct state { char regs[SAVED]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; };
struct handle z;
