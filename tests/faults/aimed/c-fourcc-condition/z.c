#include "ok.h"
#define PIXFMT 'RGBA'
#include "px.h"
