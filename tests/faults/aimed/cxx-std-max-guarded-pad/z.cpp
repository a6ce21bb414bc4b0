#include "ok.h"
#include "pad.h"
Line<Big> line;
