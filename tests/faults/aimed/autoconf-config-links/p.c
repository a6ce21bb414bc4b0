#include "ok.h"
#include "arch.h"
struct w { struct ctx c; char pad[64 - sizeof(struct ctx)]; };
