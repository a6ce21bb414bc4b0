#include_next <cfg.h>
#if __has_include(<trace.h>) && BASE
#define TRACE
#endif
