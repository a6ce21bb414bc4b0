#include "p.h"
void z(Big *t, unsigned i) {
 auto *e = __builtin_speculation_safe_value(t + i);
 stash(*e);
}
