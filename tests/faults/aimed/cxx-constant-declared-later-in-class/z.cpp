#include "pad.h"
void f(Queue &q) { q.push(Big{}); }
