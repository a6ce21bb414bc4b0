#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { struct inner i; };
class Channel {
public:
  void send() { static_assert(sizeof(payload) <= 64, "too big"); }
};
