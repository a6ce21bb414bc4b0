#ifdef TINY
#define LEN 8
#else
#ifdef MICRO
#define LEN 4
#elifdef SMALL
#define LEN 16
#else
#define LEN 48
#endif
#endif
struct msg { char text[LEN]; };
union slot { struct msg m; char padding[32]; };

