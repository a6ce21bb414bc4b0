struct state { void *p[2];
#ifdef __SSE2__
 float lanes[8];
#endif
};
_Static_assert(sizeof(struct state) <= 8 * sizeof(void *), "too big");
