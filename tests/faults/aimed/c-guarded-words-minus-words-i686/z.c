struct state { int v[96 / sizeof(long)]; };
#define WORDS(n) (((n) + 3) / 4)
#define MAX(a,b) ((a) > (b) ? (a) : (b))
struct h { struct state s; int pad[MAX(64, sizeof(struct state)) / sizeof(int) - sizeof(struct state) / sizeof(int)]; };
