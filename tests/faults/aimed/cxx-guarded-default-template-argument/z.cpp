#include <cstddef>
#ifdef __i386__
struct payload { unsigned regs[18]; };
#else
struct payload { unsigned regs[12]; };
#endif
template<class T, std::size_t N = (sizeof(T) < 64 ? 64 - sizeof(T) : 0)> struct Padded { T t; char pad[N]; };
Padded<payload> p;
