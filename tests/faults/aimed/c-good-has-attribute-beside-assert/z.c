#include "ok.h"
#define N 4
#include "p.h"
int f(int k) { switch (k) { case 1: _Static_assert(sizeof(struct st) <= 64, ""); int n = sizeof(struct st); return n; default: } return __builtin_has_attribute(struct st, packed) + sizeof(struct st); }
