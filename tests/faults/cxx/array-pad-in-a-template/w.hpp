template <class T> struct Padded { T value; char pad[64 - sizeof(T)]; };
struct State { long words[9]; };
struct Widget { Padded<State> state; };
