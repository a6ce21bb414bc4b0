#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { struct inner i; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
