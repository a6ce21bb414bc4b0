#include <cstddef>
struct St { char b[LEN]; };
constexpr std::size_t pad_bytes() { if (sizeof(St) >= 64) return 0; return 64 - sizeof(St); }
struct Line { St s; char pad[pad_bytes()]; };
