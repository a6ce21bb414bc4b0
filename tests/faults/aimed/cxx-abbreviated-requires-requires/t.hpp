void send(const void *);
void post(const auto &m) requires requires { m.b; } { static_assert(sizeof(m) <= 64, "too big"); send(&m); }
