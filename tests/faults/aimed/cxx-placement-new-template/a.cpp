#include "ok.h"
#include "pad.h"
void f(slot<small> s) { new (s) small; }
