#include <cfg.h>
#include "pad.h"
