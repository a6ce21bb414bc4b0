#include "config.h"

#include "slot.h"

struct slot the_slot;
