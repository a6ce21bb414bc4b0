#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
template <class T> union Slot { T value; char padding[64]; };
