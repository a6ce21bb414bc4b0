struct Task { explicit Task(auto f); int state; alignas(8) char buf[32]; };
inline Task::Task(auto f) : state{0} { static_assert(sizeof(f) <= 32, "too big"); __builtin_memcpy(buf, &f, sizeof f); }
