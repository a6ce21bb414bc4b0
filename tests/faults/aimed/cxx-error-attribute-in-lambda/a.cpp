#include <cstddef>
struct Big { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
static int registered = [] { if (sizeof(Big) > 64) too_big(); return 1; }();
