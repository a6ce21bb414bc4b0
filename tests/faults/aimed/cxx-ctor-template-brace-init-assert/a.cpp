#include "ok.h"
#include "pad.h"
#include "t.h"
void fa() { Any a = Tiny(); (void)a; }
