#include "ok.h"
#if __INCLUDE_LEVEL__
#error "compile this file, do not include it"
#endif
struct msg { char text[24]; };
union slot { struct msg m; char padding[32]; };

