extern void too_big(void) __attribute__((error("too big")));
#define BUG_ON(c) do { if (c) too_big(); } while (0)
struct rec { long long v[5]; };
int f(void) {
 switch (sizeof(long)) {
 case 8: BUG_ON(sizeof(struct rec) > 64); break;
 default: BUG_ON(sizeof(struct rec) > 32); break;
 }
 return 0;
}
