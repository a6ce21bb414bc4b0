extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct rec { void *p; long n; };
static inline int is_64bit(void) { return sizeof(long) == 8; }
void f(void) {
 if (is_64bit())
  BUG_ON(sizeof(struct rec) != 16);
}
