struct small { int a; };
union fine { struct small s; char padding[64]; };
extern void too_big(void) __attribute__((error("too big")));
struct msg { long words[5]; };
void start(unsigned n)
{
    if (sizeof(long) == 4) {
        if (sizeof(struct msg) > 32)
            too_big();
    } else if (sizeof(struct msg) > 48)
        too_big();
    if (__builtin_constant_p(n) && n > sizeof(struct msg))
        too_big();
    switch (sizeof(long)) {
    case 4:
        if (sizeof(struct msg) > 32)
            too_big();
    }
}
