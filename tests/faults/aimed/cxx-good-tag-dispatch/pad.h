#include <type_traits>
template <class T> union Slot { T value; char storage[64]; };
struct Big { char b[100]; };
struct Tiny { char b[8]; };
template <class T> void put(const T &v, std::true_type) { static_assert(sizeof(T) <= 64, ""); Slot<T> s{v}; (void)s; }
template <class T> void put(const T &, std::false_type) {}
template <class T> void put(const T &v) { put(v, std::bool_constant<sizeof(T) <= 64>{}); }
