#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SLOT 72
#define HDR 8
#define ROOM (SLOT - HDR)
struct state { long long v[9]; };
struct w { struct state s; char pad[ROOM - MIN(ROOM, sizeof(struct state))]; };
