#include "ok.h"
#include "p.h"
void f() { FITS(msg); }
