struct small_rep { char b[8]; };
struct big_rep { char b[100]; };
template <class T> struct box { T v; template <class U> box(U); };
template <class U> box(U) -> box<small_rep>;
#ifdef TRACE
box(int) -> box<big_rep>;
#endif
struct payload { decltype(box(1)) b; };
static_assert(sizeof(payload) <= 64, "too big");
