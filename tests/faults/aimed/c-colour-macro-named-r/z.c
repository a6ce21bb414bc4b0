#include "ok.h"
#include <stdio.h>
#define R "\033[31m"
void fail(int n) { printf(R"(%d) failed\n", n); }
struct msg { char text[48]; };
union slot { struct msg m; char padding[32]; };
void usage(void) { puts("size (bytes)"); }
