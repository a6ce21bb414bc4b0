#include "ok.h"
#include "pad.h"
void f(any &a) { a.emplace<small>(); }
