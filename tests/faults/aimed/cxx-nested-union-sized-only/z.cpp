#include "ok.h"
#include "pad.h"
Pool<Big> pool;
