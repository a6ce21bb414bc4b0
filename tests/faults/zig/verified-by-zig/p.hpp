#include <string>
struct state { std::string name; };
struct wrapper { struct state state; char pad[64 - sizeof(struct state)]; };
