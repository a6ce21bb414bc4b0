#include "absent.h"

struct other_slot {
    struct other other;
    char padding[32 - sizeof(struct other)];
};
