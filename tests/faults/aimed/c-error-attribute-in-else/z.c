#include "bug.h"
void send(void *, unsigned long);
void handle(struct req *r) {
 if (sizeof(struct req) <= 64)
  send(r, sizeof *r);
 else
  too_big();
}
