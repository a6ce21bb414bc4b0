struct msg { char b[100]; };
#define compiletime_assert(c) do { _Bool cond_ = !(c); extern void failed_(void) __attribute__((error("too big"))); if (cond_) failed_(); } while (0)
void init(void) { compiletime_assert(sizeof(struct msg) <= 64); }
