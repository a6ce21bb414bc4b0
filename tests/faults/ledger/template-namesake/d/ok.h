struct in { int a; };
struct ok { struct in p; char pad[64 - sizeof(struct in)]; };
