#include <array>
#include <cstddef>
namespace lib { inline namespace v2 {
struct Base { virtual ~Base(); };
struct Timer : Base { double t[3]; };
class Any { union U { U(); ~U(); Timer t; std::array<void *, 5> storage; } u; };
union V { V(); ~V(); Timer t; std::array<void *, 5> storage; };
} }
