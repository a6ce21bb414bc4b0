#include "site.h"
#include "arch.h"
struct state { int v[N]; };
struct w { struct state s; char pad[64 - sizeof(struct state)]; } z;
