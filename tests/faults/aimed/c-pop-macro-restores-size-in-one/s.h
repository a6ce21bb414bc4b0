#pragma push_macro("SLOTS");
#undef SLOTS
#define SLOTS 1
struct tiny { int v[SLOTS]; };
#pragma pop_macro("SLOTS");
struct state { long long v[SLOTS]; };
union handle { struct state s; char pad[64]; };
