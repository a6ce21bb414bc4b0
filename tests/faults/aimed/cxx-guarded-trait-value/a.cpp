struct state { char name[100]; };
template <class T> struct Room { static constexpr unsigned long value = sizeof(T) < 64 ? 64 - sizeof(T) : 1; };
template <class T> struct Padded { T v; char pad[Room<T>::value]; };
Padded<state> p;
