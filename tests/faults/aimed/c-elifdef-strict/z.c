#include "ok.h"
#define SMALL
#include "m.h"
