struct st { void *p;
#ifndef NATIVE_ATOMIC64
 char lock[80];
#endif
};
_Static_assert(sizeof(struct st) <= 64, "too big");
