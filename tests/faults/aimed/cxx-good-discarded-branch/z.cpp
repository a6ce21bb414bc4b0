#include "pad.h"
struct big { char b[100]; };
void g(big &b) { put(b); }
