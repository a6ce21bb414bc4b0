// is this enough??/
#define SMALL 1
#if defined SMALL || defined TINY
#define N 8
#else
#define N 80
#endif
struct state { char b[N]; };
union slot { struct state s; char pad[64]; };
