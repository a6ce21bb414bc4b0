#include "ok.h"
struct state { long long v[SLOTS]; };
_Static_assert(sizeof(struct state) <= 64, "too big");
