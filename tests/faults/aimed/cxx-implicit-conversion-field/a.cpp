#include "ok.h"
#include "pad.h"
void a(Job &j) { j.work = 1; }
