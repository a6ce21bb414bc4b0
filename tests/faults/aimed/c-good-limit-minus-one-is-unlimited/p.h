#include <stdint.h>
#ifndef LIMIT
#define LIMIT SIZE_MAX
#endif
struct payload { char b[80]; };
_Static_assert(sizeof(struct payload) <= LIMIT, "");
