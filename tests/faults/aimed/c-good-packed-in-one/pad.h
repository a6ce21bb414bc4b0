#ifdef TRACE
_Pragma("pack(push, 1)")
#endif
struct payload { char c; long long l[7]; };
#ifdef TRACE
_Pragma("pack(pop)")
#endif
_Static_assert(sizeof(struct payload) <= 64, "too big");
