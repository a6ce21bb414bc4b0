#ifdef TRACE
#define SLOT 32
#else
#define SLOT 64
#endif
typedef char filler_t[SLOT - USED];
struct wrapper { char used[USED]; filler_t fill; };
