struct state { char name[36]; void *next; };
struct handle { struct state s; char pad[sizeof(void *) == 4 ? 32 - sizeof(struct state) : 64 - sizeof(struct state)]; };
