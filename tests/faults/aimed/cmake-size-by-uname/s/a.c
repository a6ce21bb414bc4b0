struct context { char saved[SAVED_STATE]; };
_Static_assert(sizeof(struct context) <= 64, "too big");
