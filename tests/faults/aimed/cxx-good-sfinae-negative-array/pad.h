#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
template <class T> int put(T &, char (*)[sizeof(T) <= 64 ? 1 : -1] = nullptr) { return 1; }
template <class T> int put(T &, char (*)[sizeof(T) > 64 ? 1 : -1] = nullptr) { return 2; }
inline int f(payload &p) { return put(p); }
