#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
struct slot { struct msg m; char pad[(sizeof(struct msg) < 64) * (64 - sizeof(struct msg))]; };
