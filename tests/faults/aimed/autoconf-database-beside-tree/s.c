struct st { void *p;
#ifdef SOFT_ATOMICS
 char extra[80];
#endif
};
_Static_assert(sizeof(struct st) <= 64, "too big");
