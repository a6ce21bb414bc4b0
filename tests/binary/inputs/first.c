#include "slot.h"

struct slot first;
