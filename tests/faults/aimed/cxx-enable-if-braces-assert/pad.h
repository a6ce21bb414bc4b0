#pragma once
#include <type_traits>
template <class T> std::enable_if_t<std::is_trivial<T>{}> post(const T &) { static_assert(sizeof(T) <= 64, "too big"); }
