#include "ok.h"
#define LANES rx
#include "t.h"
