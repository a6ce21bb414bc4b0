#include "config.h"
struct bits { char b[ARCH_BITS]; };
union other { struct { int a; } p; char pad[16]; };
