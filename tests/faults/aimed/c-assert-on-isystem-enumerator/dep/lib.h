#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
enum { LIB_STATE_BYTES = sizeof(struct payload) };
