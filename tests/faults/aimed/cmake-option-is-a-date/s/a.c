#include "ok.h"
struct p { char regs[SAVED]; };
_Static_assert(sizeof(struct p) <= 64, "too big");
