#include "config.h"
struct payload { char b[SLOTS]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
