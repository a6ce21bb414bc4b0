#include "ok.h"
#pragma pack(1)
#include "pad.h"
