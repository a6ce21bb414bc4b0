#define BUILD_BUG_ON(c) do { extern void build_bug(void) __attribute__((error("too big"))); if (c) build_bug(); } while (0)
