#define OFFSET_OF(t, m) ((unsigned long)&((t *)(0))->m)
struct payload { char name[80]; char end; };
enum { TAIL = 64 - OFFSET_OF(struct payload, end) };
struct wrapper { struct payload p; char padding[TAIL]; };
