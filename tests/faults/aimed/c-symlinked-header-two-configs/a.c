#include "ok.h"
#include "lo/pad.h"
