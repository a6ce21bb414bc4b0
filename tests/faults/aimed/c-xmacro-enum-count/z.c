#define TRACE
#include "pad.h"
