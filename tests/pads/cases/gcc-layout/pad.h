#include <stddef.h>

struct item {
    char tag;
    max_align_t value;
};
struct slot {
    struct item item;
    char padding[48 - sizeof(struct item)];
};
