#define WITH_X
#include "p.h"
