#include "ok.h"
#include "pad.h"
Holder<Big, false> b; Either<Big> e;
