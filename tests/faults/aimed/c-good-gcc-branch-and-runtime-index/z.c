#include "ok.h"
#include "pad.h"
char tail(const char *end) { return end[8 - (int)sizeof(struct msg)]; }
int pick(const int *mid) { return mid[sizeof(struct msg) <= 8 ? 1 : -1]; }
