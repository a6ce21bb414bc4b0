_Static_assert(sizeof(struct payload) <= 64, "too big");
n += sizeof(struct payload);
