struct msg { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
static inline void check(void);
static inline void msg_init(struct msg *m) { check(); m->b[0] = 0; }
static inline void check(void) { BUILD_BUG_ON(sizeof(struct msg) > 64); }
