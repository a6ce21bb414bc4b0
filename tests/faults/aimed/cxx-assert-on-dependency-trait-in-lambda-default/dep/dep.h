namespace dep { struct task { char buf[64]; template <class F> task(F) { static_assert(sizeof(F) <= sizeof buf, "too big"); } }; }
