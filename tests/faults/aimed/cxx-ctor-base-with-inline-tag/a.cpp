#include "ok.h"
#include "t.h"
