#if __has_include(<option.h>)
#include <option.h>
#endif
#include "slot.h"
