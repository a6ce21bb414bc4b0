#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
enum { MSG_SIZE = sizeof(struct msg) };
