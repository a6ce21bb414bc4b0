#include "pad.h"
struct Big { char b[80]; };
Task *z() { return new Impl<Big>; }
