#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
union wrapper {
#include "members.def"
};
#ifdef PROVE
_Static_assert(sizeof(union wrapper) <= 64, "x");
#endif
