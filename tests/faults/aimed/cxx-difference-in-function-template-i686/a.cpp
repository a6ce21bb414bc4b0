struct state { char name[36]; void *next; };
template <class T> void put(void *) { (void)sizeof(char[8 * sizeof(void *) + 1 - sizeof(T)]); }
void f(void *p) { put<state>(p); }
