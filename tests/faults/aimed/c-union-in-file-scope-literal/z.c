#include "pad.h"
void *const mailbox = &(union box { struct msg m; char padding[64]; }){0};
