#include <type_traits>
template <class T> struct Inline { union { T value; char storage[32]; }; static_assert(sizeof(T) <= 32, "inline only"); };
template <class T> struct Heap { T *p; };
struct Big { char b[80]; };
using InlineBig = Inline<Big>;
using Holder = std::conditional_t<sizeof(Big) <= 32, InlineBig, Heap<Big>>;
Holder big; Inline<int> little;
