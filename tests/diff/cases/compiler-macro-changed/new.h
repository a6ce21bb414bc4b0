#define PLATFORM_COMPILER_FAMILY 19
int store_open(int flags);
