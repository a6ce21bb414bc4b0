struct Big { char b[100]; };
struct Log {};
template<class T> Log &operator<<(Log &l, const T &) { static_assert(sizeof(T) <= 64, "too big"); return l; }
