#include <vector>
#include <new>
template <class T> struct pool {
 using value_type = T;
 T *allocate(std::size_t);
 void deallocate(T *, std::size_t);
 template <class U> void construct(U *p) { static_assert(sizeof(U) <= 64, "too big"); new (p) U(); }
};
