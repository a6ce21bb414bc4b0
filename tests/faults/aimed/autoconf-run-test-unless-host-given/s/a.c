struct small { int a; };
union fine { struct small s; char padding[64]; };
#ifndef LEN
#define LEN 8
#endif
struct payload { char b[LEN]; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
