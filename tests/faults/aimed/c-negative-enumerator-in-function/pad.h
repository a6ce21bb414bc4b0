#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
enum { CHECK_OK = 1, CHECK_FAILED = -1 };
static inline void check(void) { typedef char fits[sizeof(struct payload) <= 64 ? CHECK_OK : CHECK_FAILED]; }
