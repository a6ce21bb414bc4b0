#include "ok.h"
#include "pad.h"
Slot<Small> one;
Line<Small> line;
