struct state { char name[100]; };
template <class T, class S> union Slot { T value; S storage; };
Slot<state, unsigned char[64]> slot;
