#include "ok.h"
#include "pad.h"
void f(small &s) { put(s); }
