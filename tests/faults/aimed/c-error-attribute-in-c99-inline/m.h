struct msg { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
inline void msg_init(struct msg *m) { BUILD_BUG_ON(sizeof(struct msg) > 64); m->b[0] = 0; }
