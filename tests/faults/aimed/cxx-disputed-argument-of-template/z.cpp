struct item { char c __attribute__((aligned(32))); };
template <class U> struct slot { U value; char padding[sizeof(U) < 16 ? 16 - sizeof(U) : 1]; };
struct user { slot<item> s; };
