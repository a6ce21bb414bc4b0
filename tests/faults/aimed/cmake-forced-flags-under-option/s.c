struct state { char b[48];
#ifndef TAGGED
 char tags[32];
#endif
};
_Static_assert(sizeof(struct state) <= 64, "too big");
