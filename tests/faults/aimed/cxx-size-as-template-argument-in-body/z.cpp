#include "pad.h"
struct payload { char b[100]; };
void z() { check_fits<sizeof(payload), 64>(); }
