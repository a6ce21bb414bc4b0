#include "pad.h"
void f(Big b, Tiny t) { put(b); put(t); }
