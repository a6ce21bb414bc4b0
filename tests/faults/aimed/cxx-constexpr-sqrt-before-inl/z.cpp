#include <math.h>
#include "pad.h"
constexpr double root = sqrt(2.0);
static_assert(sizeof(payload) <= 64, "too big");
#include "impl.inl"
double f() { return root; }
