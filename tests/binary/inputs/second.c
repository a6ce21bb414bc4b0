#include "slot.h"

struct slot second;
