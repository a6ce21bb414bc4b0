#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
#define OFFSET_OF(T, m) ((long)&((T *)0)->m)
typedef char tail_t[64 - OFFSET_OF(struct msg, last)];
struct frame { char head[OFFSET_OF(struct msg, last)]; tail_t tail; };
