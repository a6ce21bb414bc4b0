#include "ok.h"
#include "config.h"
struct tab { char v[SLOTS]; };
union t { struct tab t; char padding[64]; };
#ifdef WITH_X
struct msg { int k; long id; };
_Static_assert(sizeof(struct msg) == 16, "wire size");
#endif
