#define BIG
#include "b.c"
