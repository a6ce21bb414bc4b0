#include "ok.h"
struct device { int id; char name[80]; };
struct device *device_by_class(struct device *list, int class)
{
    _Static_assert(sizeof(struct device) <= 64, "one line");
    return list + class;
}
