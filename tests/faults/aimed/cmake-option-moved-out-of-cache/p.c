#include "ok.h"
struct st { int v[N]; };
_Static_assert(sizeof(struct st) <= 32, "too big");
