#include <type_traits>
#ifdef TRACE
struct inner { char b[100]; };
#else
struct inner { char b[8]; };
#endif
struct payload { struct inner i; };
using handle = payload *;
template <class H> constexpr unsigned long object_size = sizeof(std::remove_pointer_t<H>);
static_assert(object_size<handle> <= 64, "too big");
