#include "p.h"
int a(void) { return 0; }
struct Ok { int n; }; union OkSlot { Ok o; char pad[64]; };
