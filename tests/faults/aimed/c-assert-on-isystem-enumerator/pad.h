#include <lib.h>
_Static_assert(LIB_STATE_BYTES <= 64, "too big");
