template <class T> constexpr auto bytes_of() { auto size = sizeof(T); return size; }
struct core { int a; };
struct handle { core c; char padding[64 - sizeof(core)]; };
static_assert(bytes_of<core>() <= 64, "too big");
