#include "pad.h"
int f(int n) {
 int twice(int x) { return 2 * x; }
 _Static_assert(sizeof(struct payload) <= 64, "too big");
 return twice(n);
}
#include "table.inc"
int g(void) { return 0; }
