register int current __asm__("ebx");
struct state { char c[8]; };
struct wrapper { struct state s; char pad[64 - sizeof(struct state)]; };
