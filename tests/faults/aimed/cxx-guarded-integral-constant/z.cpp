#include <cstddef>
#include <array>
#include <algorithm>
#include <type_traits>
struct Big { int v[14];
#ifdef __i386__
 int x87[6];
#endif
};
template<class T> struct SizeOf : std::integral_constant<std::size_t, sizeof(T)> {};
struct Wrap { Big b; char pad[std::max<std::size_t>(64, SizeOf<Big>::value) - SizeOf<Big>::value]; };
