struct msg { char b[100]; };
#define BUILD_BUG_ON(c) do { extern void build_bug(void) __attribute__((error("BUILD_BUG"))); if (c) build_bug(); } while (0)
#define BUILD_BUG() BUILD_BUG_ON(1)
void init(void) { if (sizeof(struct msg) > 64) BUILD_BUG(); }
