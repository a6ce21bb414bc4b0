#include "pad.h"
struct Big { char b[100]; };
void z() { Big b{}; post([b] { (void)b; }); }
