#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
