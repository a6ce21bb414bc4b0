struct Big { char b[80]; };
template<class T> union Slot { T v; char storage[64]; };
#include <type_traits>
template<class T> struct Fits { using slot = Slot<T>; static constexpr bool value = sizeof(slot) == 64; };
template<class T> struct Holder { std::conditional_t<Fits<T>::value, Slot<T>, T *> h; };
Holder<Big> big; Holder<int> tiny;
