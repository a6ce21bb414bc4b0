#ifdef TRACE
struct payload { char b[100]; };
#else
struct payload { char b[8]; };
#endif
#define COPY(p) ({ extern char (fits)[2 * !(sizeof(*(p)) > 64) - 1]; *(p); })
static inline void use(struct payload *p) { struct payload q = COPY(p); (void)q; }
