template <class T> requires requires (T t) { t.b; } struct box { T v; static_assert(sizeof(T) <= 64); };
struct payload { char b[64]; payload() try : b{} {} catch (...) {} };
inline int f() try { return 1; } catch (...) { return 0; }
struct holder { box<payload> b; };
static_assert(sizeof(payload) <= 64, "too big");
