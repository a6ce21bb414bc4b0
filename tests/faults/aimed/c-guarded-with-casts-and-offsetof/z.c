#include <stddef.h>
#include <sys/param.h>
struct msg { char b[320 / sizeof(long)]; int end; };
struct slot { struct msg m; int pad[(64 - (int)MIN(64u, (unsigned)offsetof(struct msg, end))) / (int)sizeof(int)]; };
