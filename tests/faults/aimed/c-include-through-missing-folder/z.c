#include "h.h"
int z;
