#include <dep.h>
struct payload { _Alignas(DEP_LINE) int x; };
union slot { struct payload p; char padding[64]; };
