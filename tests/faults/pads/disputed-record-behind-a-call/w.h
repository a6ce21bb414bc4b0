struct in { char c __attribute__((aligned(128))); };
struct in *f(void);
struct item { char b[sizeof *f()]; };
_Static_assert(sizeof(struct item) <= 64, "too big");
