#ifdef TRACE
#include <dep.h>
_Static_assert(DEP_CTX_BYTES <= 64, "too big");
#endif
int api(void);
