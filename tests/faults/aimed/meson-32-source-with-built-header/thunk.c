struct thunks {
#include "thunks.h"
};
_Static_assert(sizeof(struct thunks) <= 64, "too big");
