#include <variant>
#include <optional>
#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { std::optional<std::variant<int, inner>> i; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
