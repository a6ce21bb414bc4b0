#include "config.h"

struct item {
    char words[SIZEOF_SIZET + SIZEOF_SSIZE_T + APP_POINTER_SIZE];
    char fixed[APP_LONG_LONG_SIZE + APP_MAX_LONG_SIZE];
};
union slot {
    struct item item;
    char padding[64];
};
