struct p { char b[N]; };
struct w { struct p p; char pad[64 - sizeof(struct p)]; };
