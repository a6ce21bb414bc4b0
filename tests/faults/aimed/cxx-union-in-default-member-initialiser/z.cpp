#include "ok.h"
#include "pad.h"
void *make() { Box<Big> b; return b.p; }
