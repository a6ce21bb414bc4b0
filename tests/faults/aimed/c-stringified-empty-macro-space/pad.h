#define S2(x) #x
#define S(x) S2(x)
#define NONE
#ifdef BIG
#define NAME lib NONE-core
#else
#define NAME lib-core
#endif
struct payload { char name[sizeof S(NAME)]; char rest[55]; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
