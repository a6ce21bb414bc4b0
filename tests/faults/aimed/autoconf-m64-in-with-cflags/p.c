struct msg { char b[40];
#if defined(TRACE) && defined(NARROW)
 char more[40];
#endif
};
_Static_assert(sizeof(struct msg) <= 64, "");
