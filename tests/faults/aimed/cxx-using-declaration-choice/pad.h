namespace lo { constexpr int N = 8; }
namespace hi { constexpr int N = 100; }
#ifdef TRACE
using hi::N;
#else
using lo::N;
#endif
struct payload { char b[N]; };
static_assert(sizeof(payload) <= 64, "too big");
