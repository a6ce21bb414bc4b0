#include "config.h"
#ifndef SLOTS
#define SLOTS 4
#endif
struct st { int v[SLOTS]; };
struct w { struct st s; char pad[64 - sizeof(struct st)]; };
