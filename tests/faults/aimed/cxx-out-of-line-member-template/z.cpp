#include "pad.h"
struct big { char b[100]; };
void g(any &a) { a.emplace<big>(); }
