struct state { unsigned long bits[512 / (8 * sizeof(long))];
#ifdef __i386__
  unsigned high[4];
#endif
};
extern char spare[2 * (72 - sizeof(struct state))];
