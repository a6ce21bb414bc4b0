template <bool> struct Holds;
template <> struct Holds<true> {};
struct entry { int key[6]; };
void f()
{
    Holds<(sizeof(entry) <= 4 * sizeof(void *))> fits;
    (void)fits;
}
struct state { long a; };
union slot { struct state s; char pad[64]; };
