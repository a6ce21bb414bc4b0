#include <pthread.h>
struct state { pthread_mutex_t lock; };
struct wrapper { struct state state; char pad[32 - sizeof(struct state)]; };
