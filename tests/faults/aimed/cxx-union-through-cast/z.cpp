#include "pad.h"
char first(void *p) { return static_cast<Slot<payload> *>(p)->value.b[0]; }
