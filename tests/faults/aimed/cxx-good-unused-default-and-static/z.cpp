#include "pad.h"
Pool<Big> p;
Slot<int> s;
void go(const Big &b) { post(b, nullptr); }
