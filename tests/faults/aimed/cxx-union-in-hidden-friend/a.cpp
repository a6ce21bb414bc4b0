#include "ok.h"
#include "pad.h"
Slot<Small> one;
void *get(Box<Small> &b) { return pack(b); }
