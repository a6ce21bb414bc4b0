struct Event { char b[EVENT]; };
static const bool registered = [] { static_assert(sizeof(Event) <= 64, "too big"); return true; }();
