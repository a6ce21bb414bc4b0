#include "quiet.h"
#ifdef WITH_STATS
struct state { long long v[10]; };
struct handle { struct state s; char pad[64 - sizeof(struct state)]; } z;
#endif
