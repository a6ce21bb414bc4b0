struct state { char name[100]; };
template <class T, bool = (sizeof(T) <= 64)> union Slot { T v; char storage[64]; };
template <class T> union Slot<T, false> { T *heap; char storage[64]; };
Slot<state> a; Slot<int> b;
static_assert(sizeof(a) == 64, "");
