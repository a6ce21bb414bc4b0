constexpr int Slots = 8;
enum class Large { Slots = 100 };
namespace app {
#ifdef TRACE
using enum Large;
#endif
struct payload { char b[(int)Slots]; };
static_assert(sizeof(payload) <= 64, "too big");
}
