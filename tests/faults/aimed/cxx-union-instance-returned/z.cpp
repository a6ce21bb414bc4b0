template <class T> union Slot { T value; char padding[64]; };
struct Big { char b[80]; };
Slot<int> fits;
Slot<Big> copy(Slot<Big> s) { return s; }
