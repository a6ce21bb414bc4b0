#ifndef EXTRA
#define EXTRA
#endif
#define F2(...) char b[8 __VA_OPT__(+ __VA_ARGS__)];
#define F(x) F2(x)
struct payload { F(EXTRA) };
_Static_assert(sizeof(struct payload) <= 64, "too big");
