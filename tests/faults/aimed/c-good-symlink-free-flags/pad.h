struct st { void *p;
#ifdef _OPENMP
 char extra[80];
#endif
};
union class { struct st s; char padding[128]; };
static inline int f(int template, int *operator) { return operator[template - sizeof(char)]; }
