#include "ok.h"
#include "conf.h"
struct state { char b[DEPTH]; };
_Static_assert(sizeof(struct state) <= 8 * sizeof(void *), "too big");
