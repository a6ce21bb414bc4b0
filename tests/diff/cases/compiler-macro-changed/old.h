#ifdef __GNUC__
#define PLATFORM_COMPILER_FAMILY 1
#endif
int store_open(int flags);
