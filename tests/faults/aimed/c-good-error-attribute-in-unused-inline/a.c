struct msg { char b[100]; };
extern void too_big(void) __attribute__((error("too big")));
struct small { int a[4]; };
static inline void put_inline(void) { if (sizeof(struct msg) > 64) too_big(); }
static inline void put_heap(void) {}
void put(void) { if (sizeof(struct msg) <= 64) put_inline(); else put_heap(); if (sizeof(struct small) > 64) too_big(); }
