#include "config.h"
struct entry { int key[6]; };
void f(void) { switch (0) { case 0: case sizeof(struct entry) <= 4 * POINTER_BYTES: ; } }
struct state { long a; };
union slot { struct state s; char pad[64]; };
