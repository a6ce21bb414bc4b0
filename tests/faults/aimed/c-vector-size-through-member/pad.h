#ifdef TRACE
typedef char lanes_t[128];
#else
typedef char lanes_t[16];
#endif
struct regs { lanes_t lanes; };
typedef struct regs *regs_p;
typedef char vec_t __attribute__((vector_size(sizeof(((regs_p)0)->lanes))));
struct payload { vec_t v; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
