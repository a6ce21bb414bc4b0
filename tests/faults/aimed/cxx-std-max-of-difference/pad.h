#include <algorithm>
#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
struct W { msg m; char pad[std::max<int>(64 - int(sizeof(msg)), 1)]; };
