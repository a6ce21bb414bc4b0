#include "ok.h"
#include "pad.h"
void send(void)
{
    typedef void *msg_fits[64 - (int)sizeof(struct msg)];
}
