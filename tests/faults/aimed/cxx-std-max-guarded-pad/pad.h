#include <cstddef>
template <class T> union Slot { T value; char pad[64]; };
struct Small { char b[8]; };
struct Big { char b[100]; };
#include <algorithm>
template <class T> struct Line { T v; char pad[std::max<std::size_t>(64, sizeof(T)) - sizeof(T)]; };
