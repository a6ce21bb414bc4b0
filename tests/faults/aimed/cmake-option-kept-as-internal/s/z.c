struct st { char base[40];
#ifdef SPLIT_COUNTERS
    char hi[16];
#endif
#if defined LARGE
    char extra[16];
#endif
};
union slot { struct st s; char pad[64]; };
#ifdef PROBE
_Static_assert(sizeof(union slot) == 64, "outgrown");
#endif
