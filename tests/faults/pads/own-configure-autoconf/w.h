#include "config.h"
struct core { long long a, b, c; };
union handle { struct core c; char padding[W_SLOTS * W_SLOT]; };
