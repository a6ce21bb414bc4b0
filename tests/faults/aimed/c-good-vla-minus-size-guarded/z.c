#include "ok.h"
#include "p.h"
void f(void) { const unsigned long room = 32; if (room > sizeof(struct msg)) { char rest[room - sizeof(struct msg)]; use(rest); } }
