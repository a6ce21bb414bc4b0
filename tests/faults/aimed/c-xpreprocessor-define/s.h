struct state { long long v[SLOTS]; };
union handle { struct state s; char pad[64]; };
