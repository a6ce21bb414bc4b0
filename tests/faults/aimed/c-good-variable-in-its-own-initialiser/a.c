struct small { int a; };
union fine { struct small s; char padding[64]; };
void f(void)
{
    unsigned long n = sizeof(struct small) / n;
    char buffer[n];
    _Static_assert(sizeof(struct small) <= 8, "too big");
}
