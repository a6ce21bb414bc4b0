#include "pad.h"
Slot<Big> slot;
