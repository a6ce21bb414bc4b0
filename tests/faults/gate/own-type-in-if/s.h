#include "config.h"
typedef long word_t;
#if SIZEOF_WORD_T == 4
#define BIG
#endif
struct p { int a[12];
#ifdef BIG
 int b[8];
#endif
};
union w { struct p p; char pad[64]; };
