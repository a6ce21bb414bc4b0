char probe(...);
struct payload { char b[sizeof(probe(1))]; };
static_assert(sizeof(payload) <= 64, "too big");
