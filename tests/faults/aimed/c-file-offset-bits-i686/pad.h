#include <sys/types.h>
struct extent { off_t at[6]; };
#if __SIZEOF_POINTER__ == 4
union rec { struct extent e; char reserved[32]; };
#else
union rec { struct extent e; char reserved[64]; };
#endif
