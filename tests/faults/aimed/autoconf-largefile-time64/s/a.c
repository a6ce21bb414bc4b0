struct small { int a; };
union fine { struct small s; char padding[64]; };
#include <time.h>
struct log { time_t at[6]; };
void f(void) { typedef char fits[sizeof(struct log) <= 8 * sizeof(long) ? 1 : -1]; }
