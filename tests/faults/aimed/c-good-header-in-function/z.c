#include "pad.h"
int f(int n) {
#include "body.inc"
return n; }
