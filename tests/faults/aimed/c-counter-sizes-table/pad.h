enum { ITEMS = __COUNTER__ + 1 };
struct payload { char b[ITEMS][30]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
