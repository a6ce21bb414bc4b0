#define TINY
#include "h.h"
