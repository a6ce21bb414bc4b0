#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
enum { MSG_SPARE = 64 - (int)sizeof(struct msg) };
