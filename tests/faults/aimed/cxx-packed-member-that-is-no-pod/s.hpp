struct Id { Id() = default; int v; };
struct __attribute__((packed)) Item { char tag; Id id; };
struct State { Item i[10]; };
union Slot { State s; char pad[64]; };
