typedef int pair __attribute__((vector_size(8)));
struct state { char c; pair p; };
_Static_assert(__alignof__(((struct state *)0)->p) == 8, "misaligned");
