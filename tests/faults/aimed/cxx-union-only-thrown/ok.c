struct okp { int a; };
struct okw { struct okp p; char pad[64 - sizeof(struct okp)]; };
