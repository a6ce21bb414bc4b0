struct state { char b[48];
#ifdef BOUNCE
 char bounce[32];
#endif
};
_Static_assert(sizeof(struct state) <= 64, "too big");
