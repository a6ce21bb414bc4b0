#include "ok.h"
#define TIMEOUT_MS 5'000 // overridden by the user's conf.d/*.ini
struct msg { char text[48]; };
union slot { struct msg m; char padding[32]; };
/* Sends it. */
int send_msg(slot *);
