#include "ok.h"
#define TINY
#include "m.h"
