#ifdef TRACE
#line 100
#endif
struct payload { char bytes[__LINE__]; };
union wrapper { struct payload payload; char padding[64]; };
