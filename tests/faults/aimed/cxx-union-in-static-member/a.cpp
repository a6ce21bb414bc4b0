#include "ok.h"
#include "pad.h"
Slot<Small> one;
void *get() { return Registry<Small>::address; }
