#include "pad.h"
struct Big { char b[80]; };
template struct Cache<Big>;
