#include <time.h>
struct state { time_t start, end; };
struct wrapper { struct state state; char pad[12 - sizeof(struct state)]; };
