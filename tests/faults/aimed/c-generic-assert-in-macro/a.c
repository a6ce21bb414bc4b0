#define FITS(t) (void)_Generic((char (*)[1 + (sizeof(t) <= 4 * sizeof(void *))])0, char (*)[2]: 0)
struct entry { int key[6]; };
void f(void)
{
    FITS(struct entry);
}
struct state { long a; };
union slot { struct state s; char pad[64]; };
