#include "ok.h"
#include "config.h"
struct st { char b[BYTES]; };
union u { struct st s; char pad[64]; };
