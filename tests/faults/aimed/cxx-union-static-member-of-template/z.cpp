#include "pad.h"
void *f() { return PerCpu<payload>::get(); }
