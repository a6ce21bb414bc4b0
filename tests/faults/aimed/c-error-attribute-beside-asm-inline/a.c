#include "m.h"
void send(struct msg *m) { BUILD_BUG_ON(sizeof(struct msg) > 64); barrier(); m->b[0] = 1; }
