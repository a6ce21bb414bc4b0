struct Big { char b[100]; };
struct Sink { template<class T> void operator()(const T &) { static_assert(sizeof(T) <= 64, "too big"); } };
