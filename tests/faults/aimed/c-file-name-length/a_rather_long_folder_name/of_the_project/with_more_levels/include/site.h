struct payload { char file[sizeof(__FILE__)]; char rest[8]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
