#include "pad.h"
char f(Ring<payload> &r) { return r.at(1).b[0]; }
