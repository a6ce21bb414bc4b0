struct Big { char b[100]; };
template<unsigned long N, unsigned long M> void validate() { static_assert(N <= M, "too big"); }
template<class T> void post(const T &) { validate<sizeof(T), 64>(); }
