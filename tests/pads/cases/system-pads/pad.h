#include <pthread.h>

struct item {
    pthread_mutex_t lock;
};
struct slot {
    struct item item;
    char padding[64 - sizeof(struct item)];
};
