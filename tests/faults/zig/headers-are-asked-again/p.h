#include "config.h"
#ifdef HAVE_SYS_EPOLL_H
#include <sys/epoll.h>
typedef struct epoll_event event;
#elif defined HAVE_SYS_EVENT_H && defined HAVE_ZLIB_H
#include <sys/event.h>
typedef struct kevent event;
#endif
struct state { event last; };
struct wrapper { struct state state; char pad[16 - sizeof(struct state)]; };
