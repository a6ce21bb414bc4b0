#include "ok.h"
#include "pad.h"
void a() { post([] {}); }
