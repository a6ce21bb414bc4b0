extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct rec { long long v[5]; };
static const unsigned long rec_size = sizeof(struct rec);
int f(void) {
 BUG_ON(rec_size > 32);
 return 0;
}
