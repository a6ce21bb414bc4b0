#include "ok.h"
#include "pad.h"
#include "t.h"
Box<Tiny> fa;
