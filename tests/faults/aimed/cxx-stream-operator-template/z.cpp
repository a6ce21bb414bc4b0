#include "pad.h"
void f(Log &l) { l << Big{}; }
