#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
enum k { A, B };
struct r { struct msg m; char pad[64 - sizeof(struct msg) % 64]; };
struct e { enum k v[8]; };
union u { struct e e; char padding[12 * sizeof(enum k)]; };
