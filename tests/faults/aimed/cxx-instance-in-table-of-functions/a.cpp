template <class T> union Cell { T value; char pad[32]; };
template <class T> void handle() { Cell<T> cell; (void)cell; }
struct Big { long long a[5]; };
void (*table[])() = {&handle<Big>};
struct state { long a; };
union slot { struct state s; char pad[64]; };
