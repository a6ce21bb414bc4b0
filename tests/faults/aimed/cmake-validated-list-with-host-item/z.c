#ifndef SLOTS
#define SLOTS 8
#endif
struct state { int v[SLOTS]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; };
