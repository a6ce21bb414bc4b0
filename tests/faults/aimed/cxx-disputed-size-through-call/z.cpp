struct inner { char c __attribute__((aligned(32))); };
extern inner *first;
template <class T> constexpr int size_behind(T *const &) { return sizeof(T); }
using bytes = char[size_behind(first)];
bytes *get();
struct item { char copy[sizeof *get()]; };
union slot { item i; char padding[16]; };
