#include <type_traits>
struct Big { long long a[9]; };
union Cell { Big value; std::aligned_storage<64, 8>::type storage; };
Cell cell;
struct state { long a; };
union slot { struct state s; char pad[64]; };
