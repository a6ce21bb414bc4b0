#include "ok.h"
#include "pad.h"
template struct Cache<int>;
