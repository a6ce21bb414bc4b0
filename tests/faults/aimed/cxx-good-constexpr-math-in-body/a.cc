#include "p.h"
void a(int n) { post([n] {}); }
