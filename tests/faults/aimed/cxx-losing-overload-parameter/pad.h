struct small_rep { char b[8]; };
struct big_rep { char b[100]; };
#ifdef TRACE
typedef int wide_t;
#else
typedef void *wide_t;
#endif
big_rep rep_of(wide_t);
small_rep rep_of(...);
small_rep rep_of(short, int);
struct payload { decltype(rep_of(1)) r; };
static_assert(sizeof(payload) <= 64, "too big");
