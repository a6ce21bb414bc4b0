#include "ok.h"
struct st { char b[LEN]; };
_Static_assert(sizeof(struct st) <= 32, "too big");
