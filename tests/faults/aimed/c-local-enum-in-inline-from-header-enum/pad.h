#ifdef BIG
struct msg { char b[100]; int last; };
#else
struct msg { char b[20]; int last; };
#endif
struct limits { enum { MSG_WORDS = (sizeof(struct msg) + 3) / 4, MSG_SLOTS } unit; };
static inline void chk(void) { extern char fits[MSG_SLOTS <= 16 ? 1 : -1]; }
