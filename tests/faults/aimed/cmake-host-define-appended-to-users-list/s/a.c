#include "arch.h"
struct small { int a; };
union fine { struct small s; char padding[64]; };
struct payload { char saved[SAVED]; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
