#ifdef TRACE
enum { LAST = sizeof(long) == 4 ? 99 : 7 };
#else
enum { LAST = 7 };
#endif
static const char table[] = { [0 ... LAST] = 1 };
struct payload { char b[sizeof table]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
