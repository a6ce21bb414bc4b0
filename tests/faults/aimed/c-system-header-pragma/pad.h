#pragma GCC system_header
#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
union slot { struct payload p; char padding[64]; };
