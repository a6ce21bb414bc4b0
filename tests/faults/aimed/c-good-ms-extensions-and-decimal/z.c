#include "pad.h"
#include <math.h>
static const double root = sqrt(2.0);
double f(void) { return root; }
