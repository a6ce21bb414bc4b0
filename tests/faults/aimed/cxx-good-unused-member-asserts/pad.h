template <class T> union Slot { T value; char storage[64]; };
struct Big { char b[100]; };
struct Tiny { char b[8]; };
template <class T> struct Box { Box() {} explicit Box(int) { static_assert(sizeof(T) <= 16, ""); } void inline_copy() { static_assert(sizeof(T) <= 16, ""); } T *p = nullptr; };
