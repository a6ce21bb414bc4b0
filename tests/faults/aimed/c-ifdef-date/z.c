#include "ok.h"
#define WITH_STAMP 1
#include "m.h"
