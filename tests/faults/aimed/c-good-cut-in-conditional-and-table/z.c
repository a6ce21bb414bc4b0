#include "ok.h"
#if defined BIG
# ifdef NOPE
#  include "nope.h"
# else
#  include "pad.h"
# endif
static const int sizes[] = {
#include "rows.def"
};
#endif
int get(int i) { return sizes[i]; }
