#define WITH_EXTRA
#include "rec.h"
int extra(void) { return 0; }
