#include "config.h"
#ifdef HAVE_SYS_EVENT_H
#include <sys/event.h>
typedef struct kevent event;
#else
typedef int event;
#endif
struct state { event last; };
struct wrapper { struct state state; char pad[16 - sizeof(struct state)]; };
