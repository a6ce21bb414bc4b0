/* Overflows only where long has 4 bytes, and only if SIZEOF_LONG says so. */
#include "config.h"

struct item {
#if SIZEOF_LONG == 8
    long counters[COUNTERS];
#elif SIZEOF_LONG == 4
    long counters[COUNTERS][5];
#else
#error "config.h was not read"
#endif
};
struct slot {
    struct item item;
    char padding[32 - sizeof(struct item)];
};
