#include <dep.h>
struct frame { struct msg m; char pad[MSG_SPARE]; };
