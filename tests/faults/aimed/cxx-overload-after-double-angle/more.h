#include <type_traits>
template<class T, class = std::enable_if_t<std::is_class<T>::value>> constexpr int slots(T) { return 100; }
