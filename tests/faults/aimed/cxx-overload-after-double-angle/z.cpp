#include "more.h"
#include "pad.h"

