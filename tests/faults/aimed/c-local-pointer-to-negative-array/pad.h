#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
#define MUST_FIT(T, N) ((void)(char (*)[(int)(N) - (int)sizeof(T)])0)
static inline void check(void) { MUST_FIT(struct payload, 64); }
