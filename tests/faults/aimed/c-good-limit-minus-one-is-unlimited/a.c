struct ok_state { long a; };
union ok_slot { struct ok_state s; char pad[64]; };
#include "p.h"
