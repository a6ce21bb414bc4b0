#include "ok.h"
#include "pad.h"
Store<Big> b;
