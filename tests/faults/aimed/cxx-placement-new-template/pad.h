#include <cstddef>
template <class T> struct slot { char *at; };
template <class T> void *operator new(std::size_t, slot<T> s) { static_assert(sizeof(T) <= 64, "too big"); return s.at; }
