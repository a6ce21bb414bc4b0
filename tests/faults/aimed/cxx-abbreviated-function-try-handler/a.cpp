#include "ok.h"
#include "t.hpp"
void a() { post(1); }
