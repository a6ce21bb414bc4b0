#include "ok.h"
#include "t.hpp"
struct S { char b[4]; };
void a() { post(S{}); }
