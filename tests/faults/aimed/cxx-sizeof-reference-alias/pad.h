#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { struct inner i; };
using const_reference = const payload &;
static_assert(sizeof(const_reference) <= 64, "too big");
