#include "ok.h"
#include "pad.h"
Slot<Small> one;
void *make() { Box<Small> b; return b.p; }
