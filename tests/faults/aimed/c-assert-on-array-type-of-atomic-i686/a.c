struct pair { long long lo, hi; };
struct cell { int tag; _Atomic struct pair v; };
_Static_assert(sizeof(struct cell[4]) <= 24 * sizeof(void *), "ring");
