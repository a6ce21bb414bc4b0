#include "tuning.h"
#include "h.h"
struct handle z;
