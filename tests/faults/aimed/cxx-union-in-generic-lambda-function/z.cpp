#include "ok.h"
#include "pad.h"
std::function<void *(Big)> f = [](auto v) -> void * { return new Slot<decltype(v)>{v}; };
