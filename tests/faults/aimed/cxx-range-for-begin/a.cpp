#include "ok.h"
#include "pad.h"
void f(ring<small> &r) { for (auto &x : r) (void)x; }
