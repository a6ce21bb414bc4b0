static inline int second(const char *p) { return p[1]; }
void fill(void *);
