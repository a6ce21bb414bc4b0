#include "p.h"
int z(void) { return 0; }
