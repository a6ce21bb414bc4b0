#include <stdio.h>
#ifdef NDEBUG
#error
#endif
struct state { char kind : 3; int count : 5; long double weight; fpos_t place; };
struct wrapper { struct state state; char pad[256 - sizeof(struct state)]; };
