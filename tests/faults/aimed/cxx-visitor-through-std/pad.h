#include <variant>
struct Big { char b[100]; };
struct Writer { template<class T> void operator()(const T &) const { static_assert(sizeof(T) <= 64, "too big"); } };
