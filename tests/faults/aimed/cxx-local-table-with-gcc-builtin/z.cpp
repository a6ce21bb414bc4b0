#include "ok.h"
void send(const void *);
void f(double x)
{
    const double taps[] = { x, x, x, x, x, x, x, x, __builtin_assoc_barrier(x + 1) };
    static_assert(sizeof taps <= 64, "too big");
    send(taps);
}
