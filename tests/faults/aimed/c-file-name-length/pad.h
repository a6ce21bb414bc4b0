#include <site.h>
