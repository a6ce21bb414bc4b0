struct base { char b[100]; };
#include "s.h"
