struct Big { char b[100]; };
template<class T> void post(const T &) { constexpr auto bytes = sizeof(T); static_assert(bytes <= 64, "too big"); }
