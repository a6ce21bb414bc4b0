struct state { char bytes[8]; };
_Static_assert(sizeof(struct state) <= 64, "too large");
