#include <limits.h>
#include "ok.h"
#include "pad.h"
#include <string.h>
int z(void) { return 0; }
