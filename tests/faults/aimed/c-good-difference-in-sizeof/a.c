#include "ok.h"

#include "p.h"
