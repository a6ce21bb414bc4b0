#include "h.h"
struct handle a;
