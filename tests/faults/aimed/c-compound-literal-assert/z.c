#include "ok.h"
#include "pad.h"
void send(void) { MUST_FIT(struct msg, 64); }
