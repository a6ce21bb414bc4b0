#assert flavour(posix)
extern void too_big(void) __attribute__((error("too big")));
#define FITS(T) do { if (sizeof(T) > 32) too_big(); } while (0)
struct msg { int v[20]; };
