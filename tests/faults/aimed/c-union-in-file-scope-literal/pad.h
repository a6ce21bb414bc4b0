#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif

