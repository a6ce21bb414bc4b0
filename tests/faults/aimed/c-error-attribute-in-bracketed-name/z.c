#include "r.h"
int use(void *p) { return ring_put(p); }
