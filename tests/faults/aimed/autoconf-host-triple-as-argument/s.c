#include "config.h"
struct state { char name[NAME_LEN]; };
_Static_assert(sizeof(struct state) <= 64, "too big");
