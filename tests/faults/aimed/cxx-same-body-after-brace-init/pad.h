struct Big { char b[100]; };
struct Tiny { char b[8]; };
struct A { using Impl = Tiny; A(); int n; char storage[64]; };
inline A::A() : n{0}
{
  static_assert(sizeof(Impl) <= sizeof(storage), "too big");
}

