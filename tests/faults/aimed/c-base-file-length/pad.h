struct payload { char b[56]; char file[sizeof(__FILE__)]; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
