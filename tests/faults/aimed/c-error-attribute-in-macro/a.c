struct small { int a; };
union fine { struct small s; char padding[64]; };
#define BUG_ON(c) \
    do { \
        extern void too_big(void) __attribute__((error("too big"))); \
        if (!(!(c))) \
            too_big(); \
    } while (0)
struct msg { long words[5]; };
void start(void) { BUG_ON(sizeof(struct msg) > 32); }
