#include "h.h"
#include <p/h.h>
struct handle z;
