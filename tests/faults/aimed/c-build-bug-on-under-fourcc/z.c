#include "bug.h"
#define FORMAT 'RGBA'
struct px { char c[80]; };
void init(void)
{
#if FORMAT == 'RGBA'
    BUILD_BUG_ON(sizeof(struct px) > 64);
#endif
}
