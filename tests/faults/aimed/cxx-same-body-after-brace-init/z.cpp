#include "pad.h"
#include "b.h"
