#include "ok.h"
#include "pad.h"
void use(Widget &) {}
