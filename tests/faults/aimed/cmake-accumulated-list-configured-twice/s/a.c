#ifndef HAVE_WIDE_REGS
#define N 8
#endif
#include "ok.h"
#ifndef N
#define N 2
#endif
struct p { int v[N]; };
struct w { struct p p; char pad[16 - sizeof(struct p)]; };
