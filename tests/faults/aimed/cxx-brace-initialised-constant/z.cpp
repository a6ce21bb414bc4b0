#include "pad.h"
static_assert(kSize <= 64, "too big");
