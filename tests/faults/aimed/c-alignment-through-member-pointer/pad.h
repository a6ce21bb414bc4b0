#ifdef TRACE
struct inner { char b[128]; };
#else
struct inner { char b[8]; };
#endif
struct ring { struct inner *slots; };
struct payload { _Alignas(sizeof(*((struct ring *)0)->slots)) char c; };
_Static_assert(sizeof(struct payload) <= 64, "too big");
