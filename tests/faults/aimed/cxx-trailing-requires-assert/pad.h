#pragma once
template <class T> void post(const T &t) requires requires { T(t); } { static_assert(sizeof(T) <= 64, "too big"); }
