#include <cstddef>
template <class T> union Slot { T value; char pad[64]; };
struct Small { char b[8]; };
struct Big { char b[100]; };
#include <type_traits>
template <class T> using Store = std::conditional_t<(sizeof(T) <= 64), Slot<T>, Slot<T *>>;
