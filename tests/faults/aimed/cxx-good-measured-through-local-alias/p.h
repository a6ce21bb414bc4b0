template <class T> union Slot { T value; char storage[32]; };
struct Big { int v[20]; };
template <class T> constexpr bool fits() { using S = Slot<T>; constexpr auto n = sizeof(S); return n <= 32; }
