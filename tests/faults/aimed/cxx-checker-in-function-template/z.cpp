#include "pad.h"
void f() { post(Big{}); }
