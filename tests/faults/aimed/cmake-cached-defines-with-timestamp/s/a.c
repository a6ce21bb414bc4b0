#include "ok.h"
struct st { char b[N]; };
struct w { struct st s; char pad[64 - sizeof(struct st)]; };
