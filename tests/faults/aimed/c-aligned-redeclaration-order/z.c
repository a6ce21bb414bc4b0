#include "base.h"
#include "wide.h"
#include "payload.h"
#include "pad.h"
