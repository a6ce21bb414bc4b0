#include "pad.h"
void f() { Box<Big> b; Box<Tiny> t(1); t.inline_copy(); (void)b; }
