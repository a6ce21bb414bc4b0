template <class F> void post(F f) { static_assert(sizeof(F) <= 64, "task too big"); f(); }
