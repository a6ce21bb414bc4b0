struct base { char b[8]; };
#include "s.h"
struct ok_state { long a; };
union ok_slot { struct ok_state s; char pad[64]; };
