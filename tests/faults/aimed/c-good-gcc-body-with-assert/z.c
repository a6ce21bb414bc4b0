#include "p.h"
#include <stdatomic.h>
int z(int n, _Atomic int *c) { _Static_assert(sizeof(struct msg) <= 64, "");
 static void *t[] = { &&out }; __auto_type v = atomic_load(c);
 int k = __atomic_load_n(c, __ATOMIC_RELAXED) + __sync_fetch_and_add(c, sizeof(struct msg));
 if (n) goto *t[0];
out: return v + k; }
