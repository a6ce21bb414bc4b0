#include <vector>
template <class T> union Slot { T value; char padding[64]; };
struct Big { char b[80]; };
Slot<int> fits;
struct Pool { std::vector<Slot<Big>> slots; };
void grow(Pool &p) { p.slots.resize(4); }
