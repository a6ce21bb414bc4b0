#include "s.h"
void z(void) { use_cookie(); }
