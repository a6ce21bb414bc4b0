#include <stdint.h>
struct state { int64_t count; };
struct wrapper { struct state state; char pad[8 - sizeof(struct state)]; };
