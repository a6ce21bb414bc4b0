#include "ok.h"
#include "pad.h"
Store<Small> s;
