#include <cstddef>
template <class T, std::size_t Max = std::size_t(-1)> struct Box { static_assert(sizeof(T) <= Max); T v; };
struct payload { char b[80]; };
Box<payload> any;
Box<payload, 128> limited;
