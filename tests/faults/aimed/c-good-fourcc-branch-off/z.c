#include "p.h"
#include "ok.h"

