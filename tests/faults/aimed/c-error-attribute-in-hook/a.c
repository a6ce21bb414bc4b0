#include "m.h"
void (*init_hook)(struct msg *) = msg_init;
