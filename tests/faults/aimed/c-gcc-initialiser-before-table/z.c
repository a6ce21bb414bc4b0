#include <math.h>
#include "pad.h"
static const double root = sqrt(2.0);
_Static_assert(sizeof(struct payload) <= 64, "too big");
#include "table.inc"
double f(void) { return root; }
