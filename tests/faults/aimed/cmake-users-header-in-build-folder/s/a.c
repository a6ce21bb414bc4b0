#ifdef HAVE_SITE
#include "site.h"
#endif
#ifndef EXTRA
#define EXTRA 0
#endif
struct state { int v[SAVED + EXTRA]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; };

