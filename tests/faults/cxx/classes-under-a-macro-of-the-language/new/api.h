#include "cfg.h"
#if W_HAS_CLASSES
struct Walk { virtual int last() = 0; virtual int first() = 0; };
Walk *w_walk();
#endif
