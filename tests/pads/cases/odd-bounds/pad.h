#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ROUND_UP(n) (((n) + 63) & ~63)

struct item {
    long a[10];
};
struct negated {
    struct item item;
    char padding[-sizeof(struct item) + 64];
};
struct shifted {
    struct item item;
    int padding[(64 - sizeof(struct item)) >> 2];
};
struct maximum {
    struct item item;
    char padding[MAX(64, sizeof(struct item)) - sizeof(struct item)];
};
struct rounded {
    struct item item;
    char padding[ROUND_UP(sizeof(struct item)) - sizeof(struct item)];
};
