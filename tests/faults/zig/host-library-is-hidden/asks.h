#if __has_include(<sys/epoll.h>)
#define WORDS 1
#else
#define WORDS 9
#endif
struct state { long words[WORDS]; };
struct wrapper { struct state state; char pad[64 - sizeof(struct state)]; };
