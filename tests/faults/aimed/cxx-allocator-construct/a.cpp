#include "ok.h"
#include "pad.h"
void f() { std::vector<small, pool<small>> v; v.emplace_back(); }
