#include "ok.h"
#define N 2
#include "p.h"
