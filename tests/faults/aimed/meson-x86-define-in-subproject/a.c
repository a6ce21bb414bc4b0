#include "ok.h"
#include "q.h"
_Static_assert(sizeof(struct msg) <= 64, "");
