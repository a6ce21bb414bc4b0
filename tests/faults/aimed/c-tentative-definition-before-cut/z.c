struct state the_state;
#include "pad.h"
struct state { struct wrapper w; };
