namespace lo { struct in { char b[8]; }; }
namespace hi { struct in { char b[100]; }; }
#ifdef TRACE
namespace cfg = hi;
#else
namespace cfg = lo;
#endif
struct payload { cfg::in i; };
static_assert(sizeof(payload) <= 64, "too big");
