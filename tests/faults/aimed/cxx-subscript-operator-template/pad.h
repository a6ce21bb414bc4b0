struct Big { char b[100]; };
struct Table { template<class T> int operator[](const T &) { static_assert(sizeof(T) <= 64, "too big"); return 0; } };
