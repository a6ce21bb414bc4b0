#include "pad.h"
int f(Table &t) { return t[Big{}]; }
