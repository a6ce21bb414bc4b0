#define BIG
#include "pad.h"
