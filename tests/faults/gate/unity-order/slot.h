#ifdef BIG
struct item { char a[100]; };
#else
struct item { char a[8]; };
#endif
struct slot { struct item i; char pad[64 - sizeof(struct item)]; };
