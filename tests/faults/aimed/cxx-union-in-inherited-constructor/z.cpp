#include "pad.h"
void run(const Big &b) { Event e(b); }
