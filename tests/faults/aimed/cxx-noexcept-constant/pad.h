#include <type_traits>
struct small_rep { char b[8]; };
struct big_rep { char b[100]; };
#ifdef TRACE
constexpr int level = 1;
#else
constexpr int level = 0;
#endif
constexpr bool never_throws = level == 0;
void submit() noexcept(never_throws);
struct payload { std::conditional_t<noexcept(submit()), small_rep, big_rep> r; };
static_assert(sizeof(payload) <= 64, "too big");
