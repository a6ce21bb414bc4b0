struct small { int a; };
struct room { struct small s; char pad[64 - sizeof(struct small)]; };
