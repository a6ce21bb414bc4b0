#include "ok.h"
#include "pad.h"
void post() { msg m{}; dep::task t([m] { (void)m; }); }
