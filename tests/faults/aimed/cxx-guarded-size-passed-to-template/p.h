#include <cstddef>
template <std::size_t Used> struct Tail { char pad[Used < 64 ? 64 - Used : 1]; };
struct State { int n;
#ifdef BIG
char b[100];
#endif
};
struct Cell { State s; Tail<sizeof(State)> tail; };
