#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
template <class T> union Cell { T value; unsigned char bytes[64]; };
static Cell<msg> cell;
