template <class T> union Slot { T value; char storage[64]; };
struct Big { char b[100]; };
struct Tiny { char b[8]; };
void sink(const void *);
struct Base { template <class T> explicit Base(const T &v) { Slot<T> s{v}; sink(&s); } };
struct Event : Base { using Base::Base; };
