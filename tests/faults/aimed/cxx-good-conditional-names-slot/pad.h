#pragma once
#include <type_traits>
template <class T> union Slot { T v; char storage[64]; };
template <class T> struct Box { std::conditional_t<(sizeof(T) <= 64), Slot<T>, T *> s; Box() : s{} {} };
