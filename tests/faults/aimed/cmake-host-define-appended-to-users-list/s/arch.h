#ifdef NATIVE_WIDE
#define SAVED 32
#else
#define SAVED 100
#endif
