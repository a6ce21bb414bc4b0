#include "ok.h"
#include <cstring>
typedef int v4 __attribute__((vector_size(16)));
void rev(int *p)
{
    v4 v;
    std::memcpy(&v, p, sizeof v);
    auto r = __builtin_shuffle(v, v4{3, 2, 1, 0});
    std::memcpy(p, &r, sizeof r);
}
