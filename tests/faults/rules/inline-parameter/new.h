static inline int second(const int *p) { return p[1]; }
void fill(void *);
