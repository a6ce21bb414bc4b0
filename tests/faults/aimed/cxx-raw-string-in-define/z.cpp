#include "ok.h"
#define DEFAULT_HEADERS R"({"Accept": "*/*"})"
struct msg { char text[48]; };
union slot { struct msg m; char padding[32]; };
/* Sends it. */
int send_msg(slot *);
