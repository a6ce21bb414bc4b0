#include <stdatomic.h>
struct head { atomic_int bytes; };
void f(struct head *h)
{
    _Static_assert(sizeof(struct head) <= 16, "");
    atomic_init(&h->bytes, 1);
    atomic_fetch_add(&h->bytes, sizeof *h);
}
