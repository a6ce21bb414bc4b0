#pragma once
struct Big { char b[100]; };
template <class T> union Slot { T value; char padding[64]; };
template <class T> void post(const T &, void *scratch = new Slot<T>);
template <class T> struct Pool { static Slot<T> one; int n; };
