#include "ok.h"
#include "p.h"
void init(void) { FITS(struct msg); }
