void send(const void *);
void post(const auto &m) requires (sizeof(m) <= 64) { static_assert(sizeof(m) <= 64); send(&m); }
void post(const auto &m) { auto *p = new auto(m); send(p); }
