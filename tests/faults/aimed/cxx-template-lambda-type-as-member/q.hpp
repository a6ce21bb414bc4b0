using Put = decltype([]<class T>(char *to, const T &v) { static_assert(sizeof(T) <= 64); __builtin_memcpy(to, &v, sizeof v); });
struct Queue { Put put; char slot[64]; };
