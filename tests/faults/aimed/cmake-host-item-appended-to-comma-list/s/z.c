#ifdef FAST64
#define N 4
#else
#define N 20
#endif
struct state { int v[N]; };
struct w { struct state s; char pad[64 - sizeof(struct state)]; } z;
