#include "some/long/folder/../../../pad.h"
#if 0
#include "pad.h"
#endif
