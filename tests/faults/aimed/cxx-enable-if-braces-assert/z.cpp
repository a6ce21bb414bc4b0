#include "ok.h"
#include "pad.h"
#include "t.h"
void fz() { post(Big()); }
