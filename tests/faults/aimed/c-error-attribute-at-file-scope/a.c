struct small { int a; };
union fine { struct small s; char padding[64]; };
extern void too_big(void) __attribute__((__noreturn__, __error__("too big")));
struct msg { long words[5]; };
void start(int twice)
{
    if (twice) {
        if (sizeof(struct msg) > 32) {
            too_big();
        }
    }
}
