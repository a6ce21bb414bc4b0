#include "ok.h"
#include "cfg.h"
#include "rec.h"
struct tab { char s[SLOTS]; };
union table { struct tab t; char padding[64]; };
