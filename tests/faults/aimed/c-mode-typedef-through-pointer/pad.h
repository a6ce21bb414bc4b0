#ifdef TRACE
typedef int cell __attribute__((mode(DI)));
#else
typedef int cell __attribute__((mode(QI)));
#endif
typedef cell row[16];
struct holder { row *r; };
extern struct holder *current;
static inline void check(void) { (void)sizeof(char[1 - 2 * (sizeof(*current->r) > 64)]); }
