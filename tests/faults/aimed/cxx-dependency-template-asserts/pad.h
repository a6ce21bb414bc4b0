#include <box.h>
#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
struct holder { lib::box<payload, 64> b; };
