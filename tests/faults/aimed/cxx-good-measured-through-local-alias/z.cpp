#include "ok.h"
#include "p.h"
static_assert(!fits<Big>(), "");
Slot<int> s;
