struct state { long a[2]; };
struct handle {
    struct state s;
#ifdef TRACE
    long trace;
#endif
    char pad[64 - sizeof(struct state)];
};
