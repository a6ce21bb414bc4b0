#ifdef TRACE
enum { LAST = 99 };
#else
enum { LAST = 7 };
#endif
static const struct { char c; } map[] = { [0 ... LAST].c = 1 };
struct payload { char seen[sizeof map]; };
union slot { struct payload p; char padding[64]; };
