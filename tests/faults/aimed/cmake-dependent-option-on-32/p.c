#include "conf.h"
struct msg { char b[BYTES]; };
_Static_assert(sizeof(struct msg) <= 64, "");
int f(void) { return 0; }
