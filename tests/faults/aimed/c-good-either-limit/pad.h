struct big { char b[128]; };
_Static_assert(sizeof(struct big) <= 64 || sizeof(struct big) % 64 == 0, "lines");
struct rec { long long v[3]; };
_Static_assert(sizeof(void *) == 4 ? 1 : sizeof(struct rec) <= 3 * sizeof(void *), "words");
_Static_assert(!(sizeof(struct big) <= 64), "on the heap");
