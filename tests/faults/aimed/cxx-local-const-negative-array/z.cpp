#include "pad.h"
void f() { const unsigned long n = sizeof(Big); typedef char fits[n <= 64 ? 1 : -1]; }
