#include "ok.h"
#include "pad.h"
Task *a() { return new Impl<int>; }
