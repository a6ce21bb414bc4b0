#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
template <class T> union Slot { T value; char padding[64]; };
template <class T> struct Ring { Slot<T> *slots; T &at(int i) { return slots[i].value; } };
