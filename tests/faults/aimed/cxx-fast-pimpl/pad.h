template <class T, unsigned N> class Pimpl { char storage[N]; public: ~Pimpl() { static_assert(sizeof(T) <= N, "too big"); } };
class Widget { struct Impl; Pimpl<Impl, 64> impl; public: ~Widget(); };
