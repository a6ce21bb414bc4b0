#include "pad.h"
struct big { char b[100]; };
void g(ring<big> &r) { for (auto &x : r) (void)x; }
