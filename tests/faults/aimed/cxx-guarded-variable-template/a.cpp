struct state { char name[100]; };
template <class T> constexpr unsigned long room = sizeof(T) < 64 ? 64 - sizeof(T) : 1;
struct Handle { state s; char pad[room<state>]; };
