#include "ok.h"
#include "t.h"
void *a() { return make<Small>(); }
