struct Task { virtual void run() = 0; };
template <class F> struct Impl : Task { F f; void run() override { static_assert(sizeof(F) <= 64, "too big"); } };
