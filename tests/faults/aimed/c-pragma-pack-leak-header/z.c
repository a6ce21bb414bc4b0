#include "wire.h"
#include "pad.h"
