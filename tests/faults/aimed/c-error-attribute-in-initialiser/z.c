#include "bug.h"
#define PRIV(T, p) ({ BUILD_BUG_ON(sizeof(T) > 64); (T *)(p); })
int handle(void *cb) {
 struct req *r = PRIV(struct req, cb);
 return r->v[0];
}
