#ifdef WIDE
#define LEN 8
#else
#define LEN 40
#endif
#include "ok.h"
struct st { char b[LEN]; };
_Static_assert(sizeof(struct st) <= 32, "too big");
