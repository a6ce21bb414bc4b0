struct state { char name[100]; };
template <unsigned long N> struct Pad { char pad[N]; };
struct Handle { state s; Pad<(sizeof(state) < 64 ? 64 - sizeof(state) : 1)> p; };
