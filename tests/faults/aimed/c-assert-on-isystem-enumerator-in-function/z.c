#include "ok.h"
#include "pad.h"
void send(void) { BUILD_BUG_ON(MSG_BYTES > 64); }
