#ifdef __AVX2__
#define LANES 100
#else
#define LANES 8
#endif
struct payload { char b[LANES]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
