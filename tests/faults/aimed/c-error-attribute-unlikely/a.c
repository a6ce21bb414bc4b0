struct msg { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
#define unlikely(x) __builtin_expect(!!(x), 0)
void init(void) { if (unlikely(sizeof(struct msg) > 64)) too_big(); }
