#include "ok.h"
#include <cfg.h>
#include "pad.h"
