#include <cstddef>
template <class T> union Slot { T value; char pad[64]; };
struct Small { char b[8]; };
struct Big { char b[100]; };
template <class T, bool Inline> struct Holder { static_assert(!Inline || sizeof(T) <= 64, "too big"); T *p; };
template <class T> struct Either { static_assert(sizeof(T) <= 64 || alignof(T) == 1); };
