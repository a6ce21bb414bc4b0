#include "pad.h"
struct big { char b[100]; };
void g(slot<big> s) { new (s) big; }
