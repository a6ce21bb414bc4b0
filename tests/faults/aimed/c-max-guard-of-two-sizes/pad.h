#ifdef BIG
struct msg { char b[100]; };
#else
struct msg { char b[20]; };
#endif
#define MAX(a,b) ((a) > (b) ? (a) : (b))
#define MIN(a,b) ((a) < (b) ? (a) : (b))
struct hdr { int k; };
#define USED (sizeof(struct hdr) + sizeof(struct msg))
struct w { struct hdr h; struct msg m; char pad[MAX(64, USED) - USED]; };
