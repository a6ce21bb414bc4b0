#include <stddef.h>
extern void too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
struct state { long long v[10]; };
#define ring_put(s) ring_put((struct state *)(s))
static inline size_t (ring_put)(struct state *s) { BUILD_BUG_ON(sizeof *s > 64); return s->v[0]; }
