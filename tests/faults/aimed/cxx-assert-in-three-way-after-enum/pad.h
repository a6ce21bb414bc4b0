struct Impl { char b[IMPL]; };
class Handle { public:
  enum class Kind : int { a } kind = Kind::a;
  Handle &operator=(const Handle &) noexcept(true) { static_assert(sizeof(Impl) <= sizeof(buf), "too big"); return *this; }
private: char buf[64]; };
