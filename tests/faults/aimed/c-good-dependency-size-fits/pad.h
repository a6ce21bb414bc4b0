#ifdef TLS
#include <dep.h>
typedef char tail_t[256 - DEP_CTX_BYTES];
struct w { struct dep_ctx c; tail_t tail; };
#endif
int api(void);
