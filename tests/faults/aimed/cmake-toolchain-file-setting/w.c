#include "ok.h"
#include "config.h"
struct payload { char b[BYTES]; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
