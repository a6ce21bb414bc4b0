#if __has_builtin(memcpy)
#define LEN 20
#else
#define LEN 100
#endif
struct msg { char b[LEN]; };
union slot { struct msg m; char pad[64]; };
