#include "config.h"

struct item {
    int id;
#ifdef WITH_NAME
    char name[12];
#endif
#if ENABLE_DEBUG
    long trace[4];
#endif
#ifdef FAULT_TOLERANCE
    long epochs[4];
#endif
};
struct slot {
    struct item item;
    char padding[64 - sizeof(struct item)];
};
