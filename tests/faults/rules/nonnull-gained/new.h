int get(int, int *) __attribute__((nonnull(2)));
