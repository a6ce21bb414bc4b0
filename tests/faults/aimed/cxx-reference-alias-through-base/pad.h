struct small_rep { char b[8]; };
struct big_rep { char b[100]; };
struct lean { using value_type = small_rep; };
struct traced { using value_type = big_rep; };
#ifdef TRACE
using backend = traced;
#else
using backend = lean;
#endif
struct config : backend {};
using reference = config::value_type &;
static_assert(sizeof(reference) <= 64, "too big");
