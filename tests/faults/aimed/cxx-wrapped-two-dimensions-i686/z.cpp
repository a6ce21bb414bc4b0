#include <cstddef>
#include <algorithm>
#include <array>
struct Big { char b[80]; };
struct P { char b[sizeof(long) == 4 ? 80 : 8]; };
template<class T> using Row = std::array<char, std::max<std::size_t>(64, sizeof(T)) - sizeof(T)>;
struct W { P v; std::array<Row<P>, 1> pad; };
