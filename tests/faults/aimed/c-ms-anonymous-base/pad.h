#ifdef TRACE
struct base { char b[100]; };
#else
struct base { char b[8]; };
#endif
struct payload { struct base; int id; };
union slot { struct payload p; char padding[64]; };
