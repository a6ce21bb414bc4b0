#define NAME(x) <x>
#include NAME(/dev/zero)
