#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
template <class T> constexpr unsigned long room() { return sizeof(T) < 64 ? 64 - sizeof(T) : 1; }
struct Slot { msg m; char pad[room<msg>()]; };
