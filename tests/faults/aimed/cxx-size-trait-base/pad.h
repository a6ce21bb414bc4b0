#include <type_traits>
struct Big { char b[100]; };
struct BigSize : std::integral_constant<unsigned long, sizeof(Big)> {};
