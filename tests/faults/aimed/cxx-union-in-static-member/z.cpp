#include "ok.h"
#include "pad.h"
void *get() { return Registry<Big>::address; }
