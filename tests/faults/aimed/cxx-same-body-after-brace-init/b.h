struct B { using Impl = Big; B(); int n; char storage[64]; };
inline B::B() : n{0}
{
  static_assert(sizeof(Impl) <= sizeof(storage), "too big");
}

