#if true
struct state { char c[8]; };
#else
struct state { char c[80]; };
#endif
struct wrapper { struct state s; char pad[64 - sizeof(struct state)]; };
