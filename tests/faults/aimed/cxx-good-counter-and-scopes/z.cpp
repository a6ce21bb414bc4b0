#include "pad.h"
CHECK(sizeof(a::payload) <= 32);
