#include "pad.h"
void f(Sink &s) { s(Big{}); }
