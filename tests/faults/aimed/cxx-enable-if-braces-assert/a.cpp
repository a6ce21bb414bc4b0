#include "ok.h"
#include "pad.h"
#include "t.h"
void fa() { post(Tiny()); }
