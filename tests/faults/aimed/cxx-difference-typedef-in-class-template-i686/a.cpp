struct state { char name[36]; void *next; };
template <class T> struct Any { typedef char fits[8 * sizeof(void *) + 1 - sizeof(T)]; void *buf[8]; };
Any<state> any;
