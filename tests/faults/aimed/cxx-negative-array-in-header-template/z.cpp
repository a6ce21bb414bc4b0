#include "h.h"
struct State { int v[20]; };
void f() { require_fits<sizeof(State)>(); }
