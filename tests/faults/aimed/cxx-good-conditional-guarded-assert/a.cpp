#include "ok.h"
#include "pad.h"
Holder<Small, true> s;
