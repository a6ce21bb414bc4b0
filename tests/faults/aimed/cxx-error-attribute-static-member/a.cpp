#include <cstddef>
struct Big { char b[100]; };
struct Fail { [[gnu::error("too big")]] static void too_big(); };
void init() { if (constexpr std::size_t limit = 64; sizeof(Big) > limit) Fail::too_big(); }
