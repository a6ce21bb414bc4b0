#include "ok.h"
enum {
#define X(n, t) n,
#include "l.def"
#undef X
N };
static const unsigned char sizes[] = {
#define X(n, t) [n] = sizeof(t),
#include "l.def"
};
_Static_assert(sizeof sizes == N, "");
int f(int i) { return sizes[i]; }
