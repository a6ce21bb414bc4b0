#ifndef PATH_MAX
#define PATH_MAX 32
#endif
struct req { int op; char path[PATH_MAX]; };
union slot { struct req r; char pad[8192]; };
_Static_assert(sizeof(struct req) <= 8192 && _Alignof(struct req) <= 8, "");
