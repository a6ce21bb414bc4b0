#include "ok.h"
#include "pad.h"
#include "t.h"
void fz() { Any a = Big(); (void)a; }
