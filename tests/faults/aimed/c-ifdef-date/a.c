#include "ok.h"
#include "m.h"
