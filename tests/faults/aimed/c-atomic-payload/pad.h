#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
struct cell { _Atomic(struct msg) m; };
union slot { struct cell c; char pad[64]; };
