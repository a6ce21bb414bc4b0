#include "ok.h"
#define EXTRA_LANES
#define LANES rx, EXTRA_LANES
#include "t.h"
