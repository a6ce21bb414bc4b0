extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct Big { long long v[5]; };
void prepare();
void f() {
 if (prepare(); sizeof(Big) > 32)
  too_big();
}
