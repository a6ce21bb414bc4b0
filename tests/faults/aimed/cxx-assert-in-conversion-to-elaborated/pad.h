#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
struct Box { int a, b; Box(); };
inline Box::Box() try : a{1}, b{2} { } catch (...) { static_assert(sizeof(payload) <= 64, "too big"); }
