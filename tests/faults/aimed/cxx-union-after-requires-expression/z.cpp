#include "ok.h"
#include "pad.h"
#include "t.h"
Slot<Big> fz;
