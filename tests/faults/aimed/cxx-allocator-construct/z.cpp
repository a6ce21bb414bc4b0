#include "pad.h"
struct big { char b[100]; };
void g() { std::vector<big, pool<big>> v; v.emplace_back(); }
