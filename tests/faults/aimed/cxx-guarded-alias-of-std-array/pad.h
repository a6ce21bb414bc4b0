#include <array>
#include <algorithm>
#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
template <class T> using PadFor = std::array<char, std::max<std::size_t>(64, sizeof(T)) - sizeof(T)>;
struct Slot { msg m; PadFor<msg> pad; };
