#include "pad.h"
struct Big { char b[100]; };
void z(Job &j) { j.work = Big{}; }
