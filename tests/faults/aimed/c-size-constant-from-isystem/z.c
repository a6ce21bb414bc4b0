#include <dep.h>
_Static_assert(DEP_CTX_SIZE <= 64, "too big");
