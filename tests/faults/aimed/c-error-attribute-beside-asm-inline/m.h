struct msg { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
#define barrier() __asm__ __inline __volatile__("" ::: "memory")
