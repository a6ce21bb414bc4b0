#ifdef TRACE
struct payload { long long v[6]; };
#else
struct payload { char b; };
#endif
template <class T, bool Inline> struct Cell { T *p; };
template <class T> struct Cell<T, true> { union { T value; void *reserved[8]; }; };
struct Queue { Cell<payload, true> head; };
