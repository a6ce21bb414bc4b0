#include "conf.h"
struct ring { char v[RING]; };
union ring_pad { struct ring r; char pad[64]; };
struct cookie { long long v[3]; };
extern void too_big(void) __attribute__((error("too big")));
static inline void use_cookie(void) { if (sizeof(struct cookie) > 4 * sizeof(void *)) too_big(); }
