#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { struct inner i; };
template <class T> struct Slot { T v; char padding[64 - sizeof(T)]; };
class Channel {
public:
  void send() { Slot<payload> s; (void)s; }
};
