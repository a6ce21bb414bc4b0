#include "ok.h"

#include "p.h"
int f(int e) { _Static_assert(sizeof(struct st) <= 64, ""); TRY(e); { GUARD; e++;
out: ; } return e; }
