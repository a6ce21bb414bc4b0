#include "pad.h"
void f() { post(payload{}); }
