#include "h.h"
struct State { int v[20]; };
void f() { ct_assert<(sizeof(State) <= 64)>(); }
