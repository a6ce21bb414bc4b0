#include <../limits_cfg.h>
struct state { char n[N]; };
union handle { struct state s; char pad[64]; };
