#pragma GCC target("avx2")
#include "pad.h"

