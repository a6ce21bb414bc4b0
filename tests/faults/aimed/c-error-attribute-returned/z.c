#include "bug.h"
int handle(struct req *r) {
 if (sizeof(struct req) > 64)
  return too_big();
 return r->v[0];
}
