#include "config.h"
struct item { char a[40]; };
struct slot { struct item i; char pad[(8 << LG_SIZEOF_PTR) - sizeof(struct item)]; };
