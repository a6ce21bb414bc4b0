template <class T> struct ring { T *first, *last; };
template <class T> T *begin(ring<T> &r) { static_assert(sizeof(T) <= 64, "too big"); return r.first; }
template <class T> T *end(ring<T> &r) { return r.last; }
