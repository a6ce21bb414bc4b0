#include <algorithm>
#include <cstddef>
struct st { char b[100]; };
struct W { st s; char pad[std::max({std::size_t{64}, sizeof(st)}) - sizeof(st)]; };
W w;
