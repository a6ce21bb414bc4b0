#ifdef TRACE
struct dep_info { enum { DEP_LINE = 128 } line; };
#else
struct dep_info { enum { DEP_LINE = 16 } line; };
#endif
