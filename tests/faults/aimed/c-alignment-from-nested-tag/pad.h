#ifdef TRACE
struct machine { struct line { char b[128]; } l; };
#else
struct machine { struct line { char b[16]; } l; };
#endif
struct payload { int x __attribute__((aligned(sizeof(struct line)))); };
union slot { struct payload p; char padding[64]; };
