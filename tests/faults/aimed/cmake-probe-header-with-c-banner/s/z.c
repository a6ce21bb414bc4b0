#include "probe.h"
struct payload { int v[SLOTS]; };
struct wrapper { struct payload p; char pad[64 - sizeof(struct payload)]; };
