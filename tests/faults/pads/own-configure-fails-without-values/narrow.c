struct state { char bytes[80]; };
_Static_assert(sizeof(struct state) <= 64, "too large");
