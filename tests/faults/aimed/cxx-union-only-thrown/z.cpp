#include <cstddef>
#include <algorithm>
#include <array>
struct Big { char b[80]; };
template<class T> union Slot { T v; char storage[64]; };
template<class T> struct Err { int code; Slot<T> s[1]; };
int f(bool b, int x = (throw Err<Big>{}, 0));
int g() { return f(true); }
