#include "h.h"
struct handle z;
