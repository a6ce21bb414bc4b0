struct state { void *p; long long v[4]; };
union handle { struct state spare_states[2]; char padding[64]; };
