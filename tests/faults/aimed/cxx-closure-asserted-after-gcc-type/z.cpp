#include "ok.h"
void send(const void *);
void f()
{
    typedef float money __attribute__((mode(DD)));
    struct Msg { money price[9]; };
    static_assert(sizeof(Msg) <= 64, "too big");
    Msg m{};
    send(&m);
}
