extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct rec { long long v[5]; };
void f(struct rec *r) {
 if (r && sizeof(*r) > 32)
  too_big();
}
