extern int too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
struct req { int v[20]; };
