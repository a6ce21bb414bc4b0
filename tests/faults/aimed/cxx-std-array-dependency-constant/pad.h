#ifdef TRACE
#include <array>
#include <dep.h>
struct Wrapper { dep::ctx c; std::array<char, 64 - dep::ctx_bytes> pad; };
#endif
int api();
