#include <utility>
struct key {}; struct other {};
#ifdef TRACE
using traced_t = key;
#else
using traced_t = other;
#endif
#include <limits>
template <> struct std::numeric_limits<traced_t> { static constexpr int digits = 99; };
struct payload { char text[std::numeric_limits<key>::digits + 1]; };
static_assert(sizeof(payload) <= 64, "too big");
