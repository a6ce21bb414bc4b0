#include "ok.h"
#include "pad.h"
