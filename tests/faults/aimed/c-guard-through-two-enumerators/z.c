#include <sys/param.h>
struct head { long a, b; };
struct state { int v[14]; };
enum { USED = sizeof(struct head) + sizeof(struct state), TAKEN = MIN(64, USED), LEFT = 64 - TAKEN };
struct w { struct head h; struct state s; char pad[LEFT]; } z;
