struct state { unsigned long bits[512 / (8 * sizeof(long))];
#ifdef __i386__
  unsigned high[4];
#endif
};
#define CHECKED_SIZE(T, n) (sizeof(T) <= (n) ? sizeof(T) : -1)
typedef char state_bytes[CHECKED_SIZE(struct state, 72)];
