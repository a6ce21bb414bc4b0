#include "ok.h"
#include "t.hpp"
void a() { Task t(1); }
