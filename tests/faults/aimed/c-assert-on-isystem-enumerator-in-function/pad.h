#include <dep.h>
#define BUILD_BUG_ON(c) ((void)sizeof(char[1 - 2 * !!(c)]))
