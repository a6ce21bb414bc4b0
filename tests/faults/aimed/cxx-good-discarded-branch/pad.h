template <class T> void put(T &) { if constexpr (sizeof(T) <= 64) { static_assert(sizeof(T) <= 64, "too big"); } }
