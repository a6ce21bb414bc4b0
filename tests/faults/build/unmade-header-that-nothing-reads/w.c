#ifdef EXTRA
#include "extra.h"
#endif
struct state { int a; };
union padded { struct state state; char padding[64]; };
