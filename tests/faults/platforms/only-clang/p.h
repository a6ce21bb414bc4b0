typedef float four __attribute__((vector_size(16)));
struct state { four values; };
struct wrapper { struct state state; char pad[32 - sizeof(struct state)]; };
