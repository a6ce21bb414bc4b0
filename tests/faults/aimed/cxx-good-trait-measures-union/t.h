template <class T> union Slot { T value; char padding[32]; };
struct Small { char b[8]; };
struct Big { char b[48]; };
template <class T> constexpr bool fits = sizeof(Slot<T>) <= 32;
template <class T> void *make() { if constexpr (fits<T>) return new Slot<T>; else return new T; }
