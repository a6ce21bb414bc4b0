#include "ok.h"
#include "pad.h"
void *get(Box<Big> &b) { return pack(b); }
