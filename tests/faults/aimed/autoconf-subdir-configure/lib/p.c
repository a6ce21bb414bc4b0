#include "ok.h"
struct payload { char b[BYTES]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
int f(void) { return 0; }
