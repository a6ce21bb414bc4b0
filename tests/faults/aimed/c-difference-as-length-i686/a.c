struct entry { int key[6]; };
typedef char entry_fits[4 * sizeof(void *) - sizeof(struct entry)];
struct state { long a; };
union slot { struct state s; char pad[64]; };
