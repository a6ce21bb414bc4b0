#if defined WIDE_KEYS && defined ON32
#define DEPTH 48
#else
#define DEPTH 24
#endif
