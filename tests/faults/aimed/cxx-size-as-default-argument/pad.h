struct Big { char b[100]; };
template<class T, unsigned long N = sizeof(T)> struct Slot { static_assert(N <= 64, "too big"); T value; };
