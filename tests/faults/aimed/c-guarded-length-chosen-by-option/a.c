struct state { char name[100]; };
#define COMPACT 1
#define ROOM(n) ((n) > sizeof(struct state) ? (n) - sizeof(struct state) : 0)
struct handle { struct state s; char pad[COMPACT ? ROOM(64) : ROOM(128)]; };
