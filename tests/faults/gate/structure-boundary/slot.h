struct item { struct { char c; } a[20]; };
struct slot { struct item i; char pad[64 - sizeof(struct item)]; };
