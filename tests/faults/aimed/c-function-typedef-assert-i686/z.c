#include "ok.h"
#include "p.h"
FITS(struct msg);
