#include <new>
struct State { alignas(std::hardware_destructive_interference_size) int n; };
union Handle { State s; char pad[64]; };
