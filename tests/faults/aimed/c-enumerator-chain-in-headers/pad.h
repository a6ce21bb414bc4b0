#include "more.h"
#ifdef TRACE
#define SLOT 32
#else
#define SLOT 64
#endif
static inline void check(void) { _Static_assert(END <= SLOT, "too big"); }
