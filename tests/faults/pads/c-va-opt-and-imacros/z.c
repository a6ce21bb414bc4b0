#include "pad.h"

