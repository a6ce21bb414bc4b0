extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct rec { void *p; long n; };
void f(void) {
 __builtin_choose_expr(sizeof(long) == 8, ({ BUG_ON(sizeof(struct rec) > 16); }), ({ BUG_ON(sizeof(struct rec) > 8); }));
}
