#include <stddef.h>
#define MIN(a,b) ((a)<(b)?(a):(b))
#define MAX(a,b) ((a)>(b)?(a):(b))
#define OFF(t,m) ((size_t)&((t *)0)->m)
struct p { char b[80]; char end; };
struct w { char head[OFF(struct p, end)]; char pad[MAX(64, OFF(struct p, end)) - OFF(struct p, end)]; };
