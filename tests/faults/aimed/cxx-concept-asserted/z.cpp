#include "pad.h"
static_assert(Small<Big>);
