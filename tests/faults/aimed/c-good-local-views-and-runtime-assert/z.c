#include <assert.h>
#include "pad.h"
int f(const char *p, int n) { union { struct msg m; char pad[4]; } u = {0}; char rest[n - sizeof(struct msg)]; rest[0] = p[n - sizeof u]; if (n < 0) assert(sizeof(struct msg) <= 4); return rest[0] + u.pad[0]; }
