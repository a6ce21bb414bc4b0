#ifdef TRACE
typedef struct { char b[400 / sizeof(long)]; } head_t;
#else
typedef struct { char b[8]; } head_t;
#endif
struct payload { head_t; int id; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
