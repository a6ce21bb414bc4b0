#include "m.h"
void start(struct msg *m) { msg_init(m); }
