#include "ok.h"
#define FEATURE nonesuch
#include "p.h"

