#include "ok.h"
#include "t.hpp"
struct Big { char b[100]; };
void z() { Task t(Big{}); }
