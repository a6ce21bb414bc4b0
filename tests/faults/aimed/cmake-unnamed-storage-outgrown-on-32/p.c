#include "config.h"
struct entry {
    int key[6];
#if POINTER_BYTES == 4
    int high[4];
#endif
};
union cell { struct entry e; int words[8]; };
union cell cell;
struct state { long a; };
union slot { struct state s; char pad[64]; };
