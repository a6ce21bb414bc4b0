struct State {
 long id;
#ifdef __i386__
 char fpu[108];
#endif
};
template <class... T> struct Line : T... { char pad[64 - (sizeof(T) + ...)]; };
struct Head { int n; };
Line<Head, State> z;
