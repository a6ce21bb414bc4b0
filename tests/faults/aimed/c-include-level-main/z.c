#include "ok.h"
int codec_run(void);
#if __INCLUDE_LEVEL__ == 0
struct msg { char text[48]; };
union slot { struct msg m; char padding[32]; };
#endif
