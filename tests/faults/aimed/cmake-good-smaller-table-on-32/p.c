#include "ok.h"
int f(void) { return 0; }
