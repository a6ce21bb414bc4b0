#ifdef TRACE
typedef long long stamp_t;
#else
typedef int stamp_t;
#endif
struct payload { char text[_Generic(0LL, stamp_t: 100, default: 8)]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
