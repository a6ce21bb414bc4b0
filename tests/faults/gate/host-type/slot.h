#include "config.h"
struct item { W_INT64_T a[5]; };
struct slot { struct item i; char pad[8 * sizeof(void *) - sizeof(struct item)]; };
