struct state { int v[SLOTS]; };
union handle { struct state s; char pad[64]; };
#ifdef PROOF
_Static_assert(sizeof(union handle) <= 64, "");
#endif
