#ifdef TRACE
constexpr int kWords = 30;
#else
constexpr int kWords = 2;
#endif
constexpr int kBytes = kWords * 4;
struct Msg { static constexpr int capacity() { return kBytes; } };
template <class T> struct Buf { char b[T::capacity()]; };
struct payload { Buf<Msg> b; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
