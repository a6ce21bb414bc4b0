#include "ok.h"
#include "config.h"
struct pair { void *a, *b; };
_Static_assert(sizeof(struct pair) == BYTES, "abi");
