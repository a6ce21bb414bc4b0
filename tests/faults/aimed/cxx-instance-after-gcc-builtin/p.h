template <class T> union Slot { T v; char pad[64]; };
struct Small { int a; };
struct Big { char b[100]; };
template <class T> void stash(const T &v) { static_assert(sizeof(T) <= 64, "big"); (void)v; }
