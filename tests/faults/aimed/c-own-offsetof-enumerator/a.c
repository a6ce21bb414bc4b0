#include "ok.h"
#include "types.h"
#include "pad.h"
