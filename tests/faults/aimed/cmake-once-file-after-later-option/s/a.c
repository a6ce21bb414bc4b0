#include "ok.h"
#ifndef SPILL
#define SPILL 4
#endif
struct msg { char v[SPILL]; };
struct w { struct msg m; char pad[64 - sizeof(struct msg)]; };
