#include "ok.h"
typedef struct { const char *name; void *left, *right; } operator;
union cell { operator op; unsigned char bytes[16]; };
