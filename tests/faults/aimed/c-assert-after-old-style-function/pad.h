#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
static int add(a, b) int a; struct payload *b; { return a; }
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
