#include "ok.h"
#include "t.h"
void *z() { return make<Big>(); }
