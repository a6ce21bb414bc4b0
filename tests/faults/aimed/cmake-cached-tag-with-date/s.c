struct st { char b[LEN]; };
_Static_assert(sizeof(struct st) <= 64, "big");
