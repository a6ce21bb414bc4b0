struct rec { void *p[2];
#ifdef WITH_EXTRA
 long long cookie;
#else
 void *unused;
#endif
};
_Static_assert(sizeof(struct rec) == 3 * sizeof(void *), "three words");
