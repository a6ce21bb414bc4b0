#include <cstddef>
template <class T> union Slot { T value; char pad[64]; };
struct Small { char b[8]; };
struct Big { char b[100]; };
template <class T> struct Box { T t; friend void *pack(const Box &b) { return new Slot<T>{b.t}; } };
