#pragma once
struct Any { template <class T> Any(const T &); bool full; char buf[64]; };
template <class T> Any::Any(const T &) : full{true} { static_assert(sizeof(T) <= 64, "too big"); }
