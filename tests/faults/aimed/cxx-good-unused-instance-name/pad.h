#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
#include <type_traits>
template <class T> union Slot { T value; char padding[64]; };
template <class T> struct Heap { T *p; };
template <class T> using Store = std::conditional_t<(sizeof(T) <= 64), Slot<T>, Heap<T>>;
struct Task { Store<payload> s; };
inline void *f() { static Store<payload> s; return &s; }
