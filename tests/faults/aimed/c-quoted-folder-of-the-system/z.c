#include "n.h"
struct item { char a[N]; };
union slot { struct item i; char padding[64]; };
