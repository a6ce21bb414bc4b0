#include "ok.h"
#define FEATURE noipa
#include "p.h"

