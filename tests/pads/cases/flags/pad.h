#include <sys/types.h>

enum colour {
    RED,
    GREEN
};
struct item {
    enum colour colour;
    off_t offset;
};
struct slot {
    struct item item;
    char padding[64 - sizeof(struct item)];
};
