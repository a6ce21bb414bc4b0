struct Big { int a[9]; };
template <class T> union Cell { T value; char storage[sizeof(T)]; };
template <class T> union View { T value; unsigned words[(sizeof(T) + 3) / 4]; };
Cell<Big> cell;
View<Big> view;
struct state { long a; };
union slot { struct state s; char pad[64]; };
