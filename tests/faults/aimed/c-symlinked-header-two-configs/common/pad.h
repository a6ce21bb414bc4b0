#include "config.h"
struct st { char b[N]; };
union slot { struct st s; char padding[64]; };

