extern int too_big(void) __attribute__((error("too big")));
#define BUILD_BUG_ON(c) do { if (c) too_big(); } while (0)
struct req { int v[10];
#ifndef __LP64__
char bounce[32];
#endif
 };
int fast(struct req *r) {
 if (sizeof(long) < 8)
  return -1;
 BUILD_BUG_ON(sizeof(struct req) > 64);
 return r->v[0];
}
