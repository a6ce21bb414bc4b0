#include <array>
template <class T> union Slot { T value; char padding[64]; };
struct Big { char b[80]; };
Slot<int> fits;
struct PerCpu { std::array<Slot<Big>, 8> slots; };
PerCpu cpus;
