#include "wire.h"
struct item { char tag; int v; };
struct state { struct item i[10]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; } z;
