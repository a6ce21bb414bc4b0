#include "ok.h"
#include "pad.h"
Slot<Small> one;
Pool<Small> pool;
