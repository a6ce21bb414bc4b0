#define PICK(z, a, b, n, ...) n
#define NARGS_(...) PICK(0, ##__VA_ARGS__, 2, 1, 0)
#define NARGS(...) NARGS_(__VA_ARGS__)
#define PLUGINS
struct rec { char head[8]; char name[NARGS(PLUGINS) ? LEN : 1]; };
#if NARGS(PLUGINS) > 0
union slot { struct rec r; char padding[32]; };
#endif
