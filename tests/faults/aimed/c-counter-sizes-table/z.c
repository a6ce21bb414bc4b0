enum { ID0 = __COUNTER__, ID1 = __COUNTER__ };
#include "pad.h"

