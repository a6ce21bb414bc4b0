#include "ok.h"
#include "pad.h"
Slot<Small> one;
std::function<void *(Small)> f = [](auto v) -> void * { return new Slot<decltype(v)>{v}; };
