struct Big { char b[100]; };
inline auto post = [](const auto &m) { static_assert(sizeof(m) <= 64, "too big"); };
