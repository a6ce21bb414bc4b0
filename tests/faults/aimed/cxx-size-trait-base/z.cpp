#include "pad.h"
static_assert(BigSize::value <= 64, "too big");
