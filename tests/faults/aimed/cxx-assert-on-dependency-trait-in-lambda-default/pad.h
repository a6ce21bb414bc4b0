#include <dep.h>
#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
