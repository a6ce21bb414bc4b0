#define PACKED __attribute__((packed))
#define ALIGNED(n) __attribute__((aligned(n)))

struct item {
    char bytes[70];
};
typedef struct PACKED ALIGNED(8) {
    struct item item;
    char rest[64 - sizeof(struct item)];
} attributed;
