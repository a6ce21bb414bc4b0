struct entry { int key[6]; };
void f(void)
{
    (void)_Generic((char (*)[1 + (sizeof(struct entry) <= 4 * sizeof(void *))])0, char (*)[2]: 0);
}
struct state { long a; };
union slot { struct state s; char pad[64]; };
