#include "pad.h"
static int two(m)
  struct Big *m;
{
  _Static_assert(sizeof(*m) <= 64, "too big");
  return 0;
}

