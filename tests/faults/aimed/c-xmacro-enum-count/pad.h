#define EV(x) EV_##x,
enum ev {
#include "ev.def"
EV_COUNT };
struct payload { char n[EV_COUNT][30]; };
struct wrapper { struct payload p; char padding[64 - sizeof(struct payload)]; };
