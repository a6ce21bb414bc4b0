extern void too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
struct state { long long v[10]; };
static inline int put_impl(struct state *s) { BUILD_BUG_ON(sizeof *s > 64); return s->v[0]; }
int ring_put(struct state *) __attribute__((alias("put_impl")));
