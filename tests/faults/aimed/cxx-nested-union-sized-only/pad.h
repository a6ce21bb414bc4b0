#include <cstddef>
template <class T> union Slot { T value; char pad[64]; };
struct Small { char b[8]; };
struct Big { char b[100]; };
template <class T> struct Pool { union Cell { T v; char padding[64]; }; alignas(Cell) unsigned char bytes[8 * sizeof(Cell)]; };
