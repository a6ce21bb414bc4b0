#include "config.h"
struct impl { long long a[6]; };
union slot { struct impl p; char pad[ARCH_BITS]; };
