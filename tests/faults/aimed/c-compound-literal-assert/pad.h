#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
#define MUST_FIT(T, n) ((void)sizeof((char[(n) - (int)sizeof(T)]){0}))
