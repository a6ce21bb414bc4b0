#if LEVEL > 1
#define TRACE
#endif
