#define PLATFORM_COMPILER_FAMILY 1
int store_open(int flags);
