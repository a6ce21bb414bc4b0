#pragma pack(1)
struct tag { char k; int v; };
static inline int load(const void *p) {
  struct un { int v; };
#pragma pack()
  return ((const struct un *)p)->v;
}
#include "pad.h"
