#define MIN(a, b) ((a) < (b) ? (a) : (b))
struct big { char b[100]; };
struct handle { struct big b; char pad[64 - MIN(64, sizeof(struct big))]; };
struct state { long a; };
union slot { struct state s; char pad[64]; };
