#include "conf.h"
#ifndef SCALE
#define SCALE 1
#endif
struct payload { char b[LINE * SCALE]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
int f(void) { return 0; }
