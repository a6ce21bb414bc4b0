#include "hi/pad.h"
