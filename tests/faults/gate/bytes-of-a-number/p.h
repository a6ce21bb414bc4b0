union extended { long double value; struct { unsigned low, high, top; } bits; char bytes[sizeof(long double)]; };
struct state { int count; };
struct wrapper { struct state state; char pad[8 - sizeof(struct state)]; };
