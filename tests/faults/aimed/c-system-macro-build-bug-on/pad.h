#ifndef PATH_MAX
#define PATH_MAX 32
#endif
struct req { int op; char path[PATH_MAX]; };
#define BUILD_BUG_ON(e) ((void)sizeof(struct { int:-!!(e); }))
static inline void check(void) { BUILD_BUG_ON(sizeof(struct req) > 64); }
