#include "ok.h"
#include "pad.h"
int g(int n) { if (n) {
#include "body.inc"
} return n; }
