struct small { int a; };
union fine { struct small s; char padding[64]; };
#ifndef LEN
#define LEN 20
#endif
struct msg { char b[LEN]; };
struct slot { struct msg m; char pad[64 - sizeof(struct msg)]; };
