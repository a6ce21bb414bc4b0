namespace lib { template <class T, unsigned N> struct box { static_assert(sizeof(T) <= N, "too big"); char storage[N]; }; }
