void send(const void *); extern char dead[64];
void post(const auto &m) try { send(&m); } catch (...) { static_assert(sizeof(m) <= 64, "too big"); __builtin_memcpy(dead, &m, sizeof m); }
