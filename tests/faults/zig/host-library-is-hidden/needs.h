#include <sys/epoll.h>
struct state { int fd; };
struct wrapper { struct state state; char pad[64 - sizeof(struct state)]; };
