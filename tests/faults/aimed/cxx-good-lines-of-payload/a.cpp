struct state { char name[100]; };
template <class T> struct Padded { static constexpr unsigned long lines = sizeof(T) / 64 + 1; T v; char pad[lines * 64 - sizeof(T)]; };
Padded<state> p; Padded<int> q;
static_assert(sizeof(p) == 128, "");
