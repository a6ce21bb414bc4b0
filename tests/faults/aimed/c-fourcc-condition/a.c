#include "ok.h"
#include "px.h"
