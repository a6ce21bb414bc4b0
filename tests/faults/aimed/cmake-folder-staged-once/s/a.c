#include <tune.h>
struct state { int v[SLOTS]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; };

