struct any { template <class T> void emplace(); char storage[64]; };
template <class T> void any::emplace() { static_assert(sizeof(T) <= sizeof(storage), "too big"); }
