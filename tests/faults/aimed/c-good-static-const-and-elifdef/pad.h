struct st { char b[40];
#ifdef TINY
 char t;
#elifdef TRACE
 char t[8];
#endif
};
union u { struct st s; char reserved[64]; };
static inline int last(const char *p) { return p[sizeof(struct st) - 1]; }
